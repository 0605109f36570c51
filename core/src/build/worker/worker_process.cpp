#include "build/worker/worker_process.hpp"

#include "loader/plugin_file.hpp"

namespace kiln::detail::worker {
namespace {

constexpr std::chrono::seconds patience{30};

std::string worker_program() { return worker_file().string(); }

} // namespace

std::unique_ptr<base::Process> Starter::start() const try {
    auto process = std::make_unique<base::Process>(base::Command{
        .words = {worker_program()}, .link = base::Link::messages, .variables = variables});
    const bool is_ready = process->channel().send(setup, base::after(patience)) &&
                          process->channel().receive(base::after(patience)) == identity;
    return is_ready ? std::move(process) : nullptr;
} catch (const std::system_error&) {
    return nullptr;
}

void warn_of_failed_start(const Logger& logger) {
    logger.warn("{} can't be started, or finds another compiler; building in this process",
                worker_program());
}

bool hand_over(const base::Process& process, const std::string& job) {
    return process.channel().send(job, base::after(patience)) &&
           process.channel().receive(base::after(patience));
}

Attempt crash_of(base::Process& process) {
    const base::Ending ending = process.stop();
    return {plugin::Failure{.code = ErrorCode::compile_failed,
                            .message =
                                fmt::format("the compiler crashed, with {} {}",
                                            ending.by_signal ? "signal" : "status", ending.number)},
            {}};
}

} // namespace kiln::detail::worker
