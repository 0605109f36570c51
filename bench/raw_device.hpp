#pragma once

#include "stopwatch.hpp"

#include <kiln/device.hpp>

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace bench {

/// The baseline: a device driven through its vendor's API by hand, with none of Kiln's code. All
/// that it makes lives until the process ends. Failures throw std::runtime_error.
class RawDevice {
public:
    using Kernel = void*;
    /// A cl_mem or a CUdeviceptr, which is also what a kernel is given.
    using Buffer = std::uint64_t;

    struct Argument {
        template <class T> Argument(const T& value) : data(&value), size(sizeof value) {}

        const void* data;
        std::size_t size;
    };

    struct Launch {
        Kernel kernel;
        std::array<std::size_t, 2> global;
        std::array<std::size_t, 2> local;
        std::vector<Argument> arguments;
    };

    /// Queues a recording so many times, and waits.
    using Replay = std::function<void(int)>;

    RawDevice() = default;
    RawDevice& operator=(const RawDevice&) = delete;
    virtual ~RawDevice() = default;

    /// Such as "raw CUDA", and ".cu".
    virtual std::string name() const = 0;
    virtual std::string extension() const = 0;

    /// Compiles and loads. With `fetch_binary` it also gets what a cache would store.
    virtual Kernel build(const std::string& source, const char* kernel, bool fetch_binary) = 0;
    virtual Buffer upload(std::span<const std::byte> bytes) = 0;
    virtual void download(Buffer buffer, std::span<std::byte> bytes) = 0;
    /// Launches `count` times and waits. If given, `first` is the first argument, and counts up
    /// from 0 with the launches; arguments that stay the same are set only once.
    virtual void launch(const Launch& launch, int count, float* first) = 0;
    /// Launches each in turn, `rounds` times over, and waits. Every argument is set at every
    /// launch.
    virtual void launch_each(std::span<const Launch> launches, int rounds) = 0;
    /// `count` launches in a row: a graph, where the API has them.
    virtual Replay record(const Launch& call, int count) {
        return [this, &call, count](int times) { launch(call, count * times, nullptr); };
    }

    /// For another thread: the same context with a queue of its own, and a kernel that it may
    /// launch.
    virtual std::unique_ptr<RawDevice> with_own_queue() = 0;
    virtual Kernel kernel_for_thread(Kernel kernel) { return kernel; }

    /// Both repeat their work `count` times, and return the milliseconds for that alone.
    virtual double transfer(bool up, Buffer buffer, std::span<std::byte> host, int count) = 0;
    virtual double allocate_and_free(std::size_t size, int count) = 0;
    virtual std::span<std::byte> pinned(std::size_t size) = 0;

protected:
    RawDevice(const RawDevice&) = default;
};

/// The same hardware as `device`, through the same backend.
std::unique_ptr<RawDevice> make_raw_opencl(const kiln::Device& device);
std::unique_ptr<RawDevice> make_raw_cuda(const kiln::Device& device);

/// The N of the selector "backend:N".
inline int ordinal_of(const kiln::Device& device) {
    return std::stoi(device.selector().substr(device.selector().find(':') + 1));
}

} // namespace bench
