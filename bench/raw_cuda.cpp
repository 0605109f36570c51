#include "raw_device.hpp"

#include <cuda.h>
#include <dlfcn.h>
#include <nvrtc.h>

#include <stdexcept>

// kiln-bench must start where there is no CUDA. cuda.h maps each name to its current symbol.
#define BENCH_QUOTE(name) #name
#define BENCH_FIND(library, name) find<decltype(&(name))>(library, BENCH_QUOTE(name))

namespace bench {
namespace {

template <class Function> Function find(void* library, const char* name) {
    void* const symbol = library != nullptr ? ::dlsym(library, name) : nullptr;
    if (symbol == nullptr) {
        throw std::runtime_error(std::string("the baseline can't find ") + name);
    }
    return reinterpret_cast<Function>(symbol);
}

void check_cuda(int result) {
    if (result != 0) {
        throw std::runtime_error("a raw CUDA call gave " + std::to_string(result));
    }
}

class RawCuda final : public RawDevice {
public:
    explicit RawCuda(const kiln::Device& device) {
        // This has Kiln load its NVRTC, so that both sides use the same one.
        device.target().emit("ptx", kiln::Source::from_text("", "empty.cu"));
        for (int major = 19; major >= 12 && nvrtc_ == nullptr; --major) {
            nvrtc_ =
                ::dlopen(("libnvrtc.so." + std::to_string(major)).c_str(), RTLD_NOW | RTLD_NOLOAD);
        }
        CUdevice handle = 0;
        check_cuda(BENCH_FIND(driver_, cuDeviceGet)(&handle, ordinal_of(device)));
        check_cuda(BENCH_FIND(driver_, cuDevicePrimaryCtxRetain)(&context_, handle));
        const Current current(*this);
        check_cuda(BENCH_FIND(driver_, cuStreamCreate)(&stream_, CU_STREAM_NON_BLOCKING));

        const std::string target = device.target().name();
        options_ = {"--gpu-architecture=" + target.substr(target.find(':') + 1)};
        int major = 0;
        int minor = 0;
        check_cuda(BENCH_FIND(nvrtc_, nvrtcVersion)(&major, &minor));
        if (major > 12 || minor >= 9) {
            options_.emplace_back("--no-cache");
        }
    }

    std::string name() const override { return "raw CUDA"; }
    std::string extension() const override { return ".cu"; }

    Kernel build(const std::string& source, const char* kernel, bool /*fetch_binary*/) override {
        nvrtcProgram program = nullptr;
        check_cuda(BENCH_FIND(nvrtc_, nvrtcCreateProgram)(&program, source.c_str(), "raw.cu", 0,
                                                          nullptr, nullptr));
        std::vector<const char*> options;
        options.reserve(options_.size());
        for (const std::string& option : options_) {
            options.push_back(option.c_str());
        }
        check_cuda(BENCH_FIND(nvrtc_, nvrtcCompileProgram)(
            program, static_cast<int>(options.size()), options.data()));
        std::size_t size = 0;
        check_cuda(BENCH_FIND(nvrtc_, nvrtcGetCUBINSize)(program, &size));
        std::vector<char> cubin(size);
        check_cuda(BENCH_FIND(nvrtc_, nvrtcGetCUBIN)(program, cubin.data()));
        check_cuda(BENCH_FIND(nvrtc_, nvrtcDestroyProgram)(&program));

        const Current current(*this);
        CUmodule module = nullptr;
        CUfunction function = nullptr;
        check_cuda(BENCH_FIND(driver_, cuModuleLoadData)(&module, cubin.data()));
        check_cuda(BENCH_FIND(driver_, cuModuleGetFunction)(&function, module, kernel));
        return function;
    }

    Buffer upload(std::span<const std::byte> bytes) override {
        const Current current(*this);
        CUdeviceptr address = 0;
        check_cuda(BENCH_FIND(driver_, cuMemAlloc)(&address, bytes.size()));
        check_cuda(
            BENCH_FIND(driver_, cuMemcpyHtoDAsync)(address, bytes.data(), bytes.size(), stream_));
        check_cuda(synchronize_(stream_));
        return address;
    }

    void download(Buffer buffer, std::span<std::byte> bytes) override {
        const Current current(*this);
        check_cuda(BENCH_FIND(driver_, cuMemcpyDtoH)(bytes.data(), buffer, bytes.size()));
    }

    void launch(const Launch& launch, int count, float* first) override {
        const Current current(*this);
        std::vector<void*> arguments;
        arguments.reserve(launch.arguments.size());
        for (const Argument& argument : launch.arguments) {
            arguments.push_back(
                const_cast<void*>(argument.data)); // NOLINT(cppcoreguidelines-pro-type-const-cast)
        }
        const auto width = static_cast<unsigned>(launch.local[0]);
        const auto height = static_cast<unsigned>(launch.local[1]);
        const auto columns = static_cast<unsigned>(launch.global[0] / width);
        const auto rows = static_cast<unsigned>(launch.global[1] / height);
        for (int round = 0; round < count; ++round) {
            if (first != nullptr) {
                *first = static_cast<float>(round);
            }
            check_cuda(launch_(static_cast<CUfunction>(launch.kernel), columns, rows, 1, width,
                               height, 1, 0, stream_, arguments.data(), nullptr));
        }
        check_cuda(synchronize_(stream_));
    }

private:
    /// Kiln's side runs with no context current, as it does in an application.
    class Current {
    public:
        explicit Current(const RawCuda& owner) : owner_(owner) {
            check_cuda(owner.set_current_(owner.context_));
        }
        Current(const Current&) = delete;
        Current& operator=(const Current&) = delete;
        ~Current() { owner_.set_current_(nullptr); }

    private:
        const RawCuda& owner_;
    };

    void* driver_ = ::dlopen("libcuda.so.1", RTLD_NOW);
    void* nvrtc_ = nullptr;
    decltype(&cuCtxSetCurrent) set_current_ = BENCH_FIND(driver_, cuCtxSetCurrent);
    decltype(&cuLaunchKernel) launch_ = BENCH_FIND(driver_, cuLaunchKernel);
    decltype(&cuStreamSynchronize) synchronize_ = BENCH_FIND(driver_, cuStreamSynchronize);
    CUcontext context_ = nullptr;
    CUstream stream_ = nullptr;
    std::vector<std::string> options_;
};

} // namespace

std::unique_ptr<RawDevice> make_raw_cuda(const kiln::Device& device) {
    return std::make_unique<RawCuda>(device);
}

} // namespace bench
