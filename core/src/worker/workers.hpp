#pragma once

#include "api/logger.hpp"
#include "base/processes/process.hpp"
#include "worker/messages.hpp"

#include <kiln/config.hpp>

#include <atomic>
#include <mutex>

namespace kiln::detail::worker {

/// The processes that compile for one target. NVRTC barely gains from threads.
class Workers {
public:
    /// A worker's compiler must have this `identity`.
    Workers(const Setup& setup, std::string identity, const WorkerConfig& config,
            const Logger& logger);

    /// Nothing if no worker can be started. A crash, or the time limit, is a failed compile.
    std::optional<Attempt> compile(const plugin::CompileRequest& request);

private:
    std::unique_ptr<base::Process> start();
    std::unique_ptr<base::Process> hand_over(const std::string& job);

    std::string setup_;
    std::string identity_;
    const WorkerConfig& config_;
    const Logger& logger_;
    std::atomic<bool> cannot_start_ = false;
    std::mutex mutex_;
    std::vector<std::unique_ptr<base::Process>> idle_;
};

} // namespace kiln::detail::worker
