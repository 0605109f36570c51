#include "worker/workers.hpp"

#include "base/processes/process.hpp"
#include "loader/plugin_file.hpp"

namespace kiln::detail::worker {
namespace {

using base::after;
using base::Process;

constexpr std::chrono::seconds patience{30};

std::unique_ptr<Process> spawn(const std::string& program) try {
    return std::make_unique<Process>(base::Command{{program}, base::Link::messages});
} catch (const std::system_error&) {
    return nullptr;
}

Attempt failed(std::string message) {
    return {plugin::Failure{.code = ErrorCode::compile_failed, .message = std::move(message)}, {}};
}

} // namespace

Workers::Workers(const Setup& setup, std::string identity, const WorkerConfig& config,
                 const Logger& logger)
    : setup_(encode(setup)), identity_(std::move(identity)), config_(config), logger_(logger) {}

std::unique_ptr<Process> Workers::start() {
    const std::string program = (own_plugin_folder() / "kiln-worker").string();
    std::unique_ptr<Process> process = spawn(program);
    if (process && process->channel().send(setup_, after(patience)) &&
        process->channel().receive(after(patience)) == identity_) {
        return process;
    }
    if (!cannot_start_.exchange(true)) {
        logger_.warn("{} can't be started, or finds another compiler; building in this process",
                     program);
    }
    return nullptr;
}

/// Finds a worker that takes the job. An idle one may have left meanwhile.
std::unique_ptr<Process> Workers::hand_over(const std::string& job) {
    for (bool is_new = false; !is_new && !cannot_start_;) {
        std::unique_ptr<Process> process;
        if (const std::lock_guard lock(mutex_); !idle_.empty()) {
            process = std::move(idle_.back());
            idle_.pop_back();
        }
        is_new = !process;
        process = is_new ? start() : std::move(process);
        if (process && process->channel().send(job, after(patience)) &&
            process->channel().receive(after(patience))) {
            return process;
        }
    }
    return nullptr;
}

std::optional<Attempt> Workers::compile(const plugin::CompileRequest& request) {
    std::unique_ptr<Process> process = hand_over(encode(request));
    if (!process) {
        return std::nullopt;
    }
    const base::Deadline deadline = after(config_.timeout);
    const std::optional<std::string> answer = process->channel().receive(deadline);
    if (!answer && std::chrono::steady_clock::now() >= deadline) {
        return failed(fmt::format(
            "the compiler was stopped at its time limit of {} ms; see 'workers.timeout_ms'",
            config_.timeout.count()));
    }
    if (!answer) {
        const base::Ending ending = process->stop();
        return failed(fmt::format("the compiler crashed, with {} {}",
                                  ending.by_signal ? "signal" : "status", ending.number));
    }
    Attempt attempt = decode_attempt(*answer);
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(process));
    return attempt;
}

} // namespace kiln::detail::worker
