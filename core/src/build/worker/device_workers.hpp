// Parallel builds for a compiler that needs an open device, as an OpenCL driver's does.
//
// Such a worker is costly. Its context takes as long as a small compile and some of the device's
// memory, and a driver makes contexts one after another, whichever processes ask. So no build waits
// for a worker of its own. This process compiles one program at a time, workers are started in the
// background, a few at once, while builds are waiting, and each build takes whichever is free
// first.
#pragma once

#include "build/worker/worker_process.hpp"

#include <functional>

namespace kiln::detail::worker {

class DeviceWorkers {
public:
    /// Starts no more than `most`.
    DeviceWorkers(Starter starter, std::size_t most, const Logger& logger);
    DeviceWorkers(const DeviceWorkers&) = delete;
    DeviceWorkers& operator=(const DeviceWorkers&) = delete;
    /// Ends the idle workers. One that is still starting ends when it is ready.
    ~DeviceWorkers();

    /// `here` compiles the request in this process. A worker's crash is a failed compile.
    Attempt compile(const plugin::CompileRequest& request, const std::function<Attempt()>& here);

private:
    class Crew;

    std::shared_ptr<Crew> crew_;
    const Logger& logger_;
};

} // namespace kiln::detail::worker
