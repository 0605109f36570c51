#include "cuda_symbols.hpp"
#include "raw_device.hpp"

#include <cuda.h>
#include <nvrtc.h>

#include <algorithm>

namespace bench {
namespace {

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
        enqueue(launch, count, first);
        check_cuda(synchronize_(stream_));
    }

    void launch_each(std::span<const Launch> launches, int rounds) override {
        const Current current(*this);
        std::vector<void*> arguments(launches.front().arguments.size());
        for (int round = 0; round < rounds; ++round) {
            for (const Launch& launch : launches) {
                std::ranges::transform(launch.arguments, arguments.begin(), address_of);
                const auto width = static_cast<unsigned>(launch.local[0]);
                check_cuda(launch_(static_cast<CUfunction>(launch.kernel),
                                   static_cast<unsigned>(launch.global[0]) / width, 1, 1, width, 1,
                                   1, 0, stream_, arguments.data(), nullptr));
            }
        }
        check_cuda(synchronize_(stream_));
    }

    Replay record(const Launch& call, int count) override {
        const Current current(*this);
        CUgraph graph = nullptr;
        CUgraphExec executable = nullptr;
        check_cuda(BENCH_FIND(driver_, cuStreamBeginCapture)(stream_,
                                                             CU_STREAM_CAPTURE_MODE_THREAD_LOCAL));
        enqueue(call, count, nullptr);
        check_cuda(BENCH_FIND(driver_, cuStreamEndCapture)(stream_, &graph));
        check_cuda(BENCH_FIND(driver_, cuGraphInstantiateWithFlags)(&executable, graph, 0));
        return [this, executable, launch_graph = BENCH_FIND(driver_, cuGraphLaunch)](int times) {
            const Current still_current(*this);
            for (int round = 0; round < times; ++round) {
                check_cuda(launch_graph(executable, stream_));
            }
            check_cuda(synchronize_(stream_));
        };
    }

    std::unique_ptr<RawDevice> with_own_queue() override {
        const Current current(*this);
        auto other = std::make_unique<RawCuda>(*this);
        check_cuda(BENCH_FIND(driver_, cuStreamCreate)(&other->stream_, CU_STREAM_NON_BLOCKING));
        return other;
    }

    double transfer(bool up, Buffer buffer, std::span<std::byte> host, int count) override {
        const Current current(*this);
        const auto to_device = BENCH_FIND(driver_, cuMemcpyHtoDAsync);
        const auto to_host = BENCH_FIND(driver_, cuMemcpyDtoHAsync);
        return milliseconds_of([&] {
            for (int round = 0; round < count; ++round) {
                check_cuda(up ? to_device(buffer, host.data(), host.size(), stream_)
                              : to_host(host.data(), buffer, host.size(), stream_));
                check_cuda(synchronize_(stream_));
            }
        });
    }

    double allocate_and_free(std::size_t size, int count) override {
        const Current current(*this);
        const auto allocate = BENCH_FIND(driver_, cuMemAllocAsync);
        const auto release = BENCH_FIND(driver_, cuMemFreeAsync);
        // With no synchronisation in between, the driver's pool keeps its memory.
        return milliseconds_of([&] {
            for (int round = 0; round < count; ++round) {
                CUdeviceptr address = 0;
                check_cuda(allocate(&address, size, stream_));
                check_cuda(release(address, stream_));
            }
        });
    }

    std::span<std::byte> pinned(std::size_t size) override {
        const Current current(*this);
        void* data = nullptr;
        check_cuda(BENCH_FIND(driver_, cuMemHostAlloc)(&data, size, 0));
        return {static_cast<std::byte*>(data), size};
    }

private:
    static void* address_of(const Argument& argument) {
        return const_cast<void*>(argument.data); // NOLINT(cppcoreguidelines-pro-type-const-cast)
    }

    void enqueue(const Launch& launch, int count, float* first) const {
        std::vector<void*> arguments(launch.arguments.size());
        std::ranges::transform(launch.arguments, arguments.begin(), address_of);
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
    }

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
