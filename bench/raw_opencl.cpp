#include "opencl_device_id.hpp"
#include "raw_device.hpp"

#include <bit>

namespace bench {
namespace {

void check(cl_int result) {
    if (result != CL_SUCCESS) {
        throw std::runtime_error("a raw OpenCL call gave " + std::to_string(result));
    }
}

class RawOpenCl final : public RawDevice {
public:
    explicit RawOpenCl(cl_device_id device)
        : device_(device),
          context_(clCreateContext(nullptr, 1, &device_, nullptr, nullptr, &result_)),
          queue_(clCreateCommandQueue(context_, device_, 0, &result_)) {
        check(result_);
    }

    std::string name() const override { return "raw OpenCL"; }
    std::string extension() const override { return ".cl"; }

    Kernel build(const std::string& source, const char* kernel, bool fetch_binary) override {
        const char* text = source.c_str();
        cl_program program = clCreateProgramWithSource(context_, 1, &text, nullptr, &result_);
        check(clBuildProgram(program, 1, &device_, "", nullptr, nullptr));
        if (fetch_binary) {
            std::size_t size = 0;
            check(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr));
            std::vector<unsigned char> binary(size);
            unsigned char* start = binary.data();
            check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof start,
                                   static_cast<void*>(&start), nullptr));
        }
        cl_kernel handle = clCreateKernel(program, kernel, &result_);
        check(result_);
        return handle;
    }

    Buffer upload(std::span<const std::byte> bytes) override {
        cl_mem memory =
            clCreateBuffer(context_, CL_MEM_READ_WRITE, bytes.size(), nullptr, &result_);
        check(clEnqueueWriteBuffer(queue_, memory, CL_TRUE, 0, bytes.size(), bytes.data(), 0,
                                   nullptr, nullptr));
        return std::bit_cast<Buffer>(memory);
    }

    void download(Buffer buffer, std::span<std::byte> bytes) override {
        check(clEnqueueReadBuffer(queue_, std::bit_cast<cl_mem>(buffer), CL_TRUE, 0, bytes.size(),
                                  bytes.data(), 0, nullptr, nullptr));
    }

    void launch(const Launch& launch, int count, float* first) override {
        auto* const kernel = static_cast<cl_kernel>(launch.kernel);
        for (cl_uint index = 0; index < launch.arguments.size(); ++index) {
            check(clSetKernelArg(kernel, index, launch.arguments[index].size,
                                 launch.arguments[index].data));
        }
        const cl_uint dimensions = launch.global[1] == 1 ? 1 : 2;
        for (int round = 0; round < count; ++round) {
            if (first != nullptr) {
                *first = static_cast<float>(round);
                check(clSetKernelArg(kernel, 0, sizeof *first, first));
            }
            check(clEnqueueNDRangeKernel(queue_, kernel, dimensions, nullptr, launch.global.data(),
                                         launch.local.data(), 0, nullptr, nullptr));
        }
        check(clFinish(queue_));
    }

    void launch_each(std::span<const Launch> launches, int rounds) override {
        for (int round = 0; round < rounds; ++round) {
            for (const Launch& launch : launches) {
                auto* const kernel = static_cast<cl_kernel>(launch.kernel);
                cl_uint index = 0;
                for (const Argument& argument : launch.arguments) {
                    check(clSetKernelArg(kernel, index++, argument.size, argument.data));
                }
                check(clEnqueueNDRangeKernel(queue_, kernel, 1, nullptr, launch.global.data(),
                                             launch.local.data(), 0, nullptr, nullptr));
            }
        }
        check(clFinish(queue_));
    }

    std::unique_ptr<RawDevice> with_own_queue() override {
        auto other = std::make_unique<RawOpenCl>(*this);
        other->queue_ = clCreateCommandQueue(context_, device_, 0, &result_);
        check(result_);
        return other;
    }

    /// A cl_kernel holds its arguments, so each thread needs one.
    Kernel kernel_for_thread(Kernel kernel) override {
        cl_program program = nullptr;
        check(clGetKernelInfo(static_cast<cl_kernel>(kernel), CL_KERNEL_PROGRAM, sizeof(cl_program),
                              static_cast<void*>(&program), nullptr));
        cl_kernel copy = nullptr;
        check(clCreateKernelsInProgram(program, 1, &copy, nullptr));
        return copy;
    }

    double transfer(bool up, Buffer buffer, std::span<std::byte> host, int count) override {
        return milliseconds_of([&] {
            for (int round = 0; round < count; ++round) {
                up ? check(clEnqueueWriteBuffer(queue_, std::bit_cast<cl_mem>(buffer), CL_TRUE, 0,
                                                host.size(), host.data(), 0, nullptr, nullptr))
                   : download(buffer, host);
            }
        });
    }

    /// Drivers put off the real allocation until a buffer's first use, which this leaves out.
    double allocate_and_free(std::size_t size, int count) override {
        return milliseconds_of([&] {
            for (int round = 0; round < count; ++round) {
                check(clReleaseMemObject(
                    clCreateBuffer(context_, CL_MEM_READ_WRITE, size, nullptr, &result_)));
            }
        });
    }

    std::span<std::byte> pinned(std::size_t size) override {
        cl_mem memory = clCreateBuffer(context_, CL_MEM_ALLOC_HOST_PTR, size, nullptr, &result_);
        void* const data = clEnqueueMapBuffer(queue_, memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                              0, size, 0, nullptr, nullptr, &result_);
        check(result_);
        return {static_cast<std::byte*>(data), size};
    }

private:
    cl_int result_ = CL_SUCCESS;
    cl_device_id device_;
    cl_context context_;
    cl_command_queue queue_;
};

} // namespace

std::unique_ptr<RawDevice> make_raw_opencl(const kiln::Device& device) {
    return std::make_unique<RawOpenCl>(opencl_device_id(ordinal_of(device)));
}

} // namespace bench
