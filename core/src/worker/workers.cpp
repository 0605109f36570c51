#include "worker/workers.hpp"

#include "loader/plugin_file.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace kiln::detail::worker {

/// A running kiln-worker, which is killed with this.
class Process {
public:
    Process(pid_t id, int descriptor) : channel(descriptor), id_(id) {}
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() { stop(); }

    /// Returns how it ended.
    std::string stop() {
        int status = 0;
        if (const pid_t id = std::exchange(id_, 0); id != 0 && !is_forked_child) {
            // If the program has reaped it, its number may be another's by now.
            if (::waitpid(id, &status, WNOHANG) == 0) {
                ::kill(id, SIGKILL);
                while (::waitpid(id, &status, 0) < 0 && errno == EINTR) {
                }
            }
        }
        return WIFSIGNALED(status) ? fmt::format("signal {}", WTERMSIG(status))
                                   : fmt::format("status {}", WEXITSTATUS(status));
    }

    Channel channel;

private:
    pid_t id_;
};

namespace {

Channel::Deadline after(std::chrono::milliseconds time) {
    // A longer time could overflow the clock.
    constexpr std::chrono::milliseconds longest = std::chrono::years(1);
    return std::chrono::steady_clock::now() + std::min(time, longest);
}

constexpr std::chrono::seconds patience{30};

std::unique_ptr<Process> spawn(std::string program) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return nullptr;
    }
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, ends[1], Channel::worker_descriptor);
    // It must keep none of the program's pipes open, and write nothing to its output.
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    ::posix_spawn_file_actions_addclosefrom_np(&actions, Channel::worker_descriptor + 1);
    // In a group of its own, Ctrl-C doesn't reach it: what that means is for the program to say.
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    std::array<char*, 2> arguments{program.data(), nullptr};
    pid_t id = 0;
    const int error =
        ::posix_spawn(&id, program.c_str(), &actions, &attributes, arguments.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    ::close(ends[1]);
    auto process = std::make_unique<Process>(error == 0 ? id : 0, ends[0]);
    return error == 0 ? std::move(process) : nullptr;
}

Attempt failed(std::string message) {
    return {plugin::Failure{.code = ErrorCode::compile_failed, .message = std::move(message)}, {}};
}

} // namespace

Workers::Workers(const Setup& setup, std::string identity, const WorkerConfig& config,
                 const Logger& logger)
    : setup_(encode(setup)), identity_(std::move(identity)), config_(config), logger_(logger) {}

Workers::~Workers() = default;

std::unique_ptr<Process> Workers::start() {
    const std::string program = (own_plugin_folder() / "kiln-worker").string();
    std::unique_ptr<Process> process = spawn(program);
    if (process && process->channel.send(setup_, after(patience)) &&
        process->channel.receive(after(patience)) == identity_) {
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
        if (process && process->channel.send(job, after(patience)) &&
            process->channel.receive(after(patience))) {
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
    const Channel::Deadline deadline = after(config_.timeout);
    const std::optional<std::string> answer = process->channel.receive(deadline);
    if (!answer && std::chrono::steady_clock::now() >= deadline) {
        return failed(fmt::format(
            "the compiler was stopped at its time limit of {} ms; see 'workers.timeout_ms'",
            config_.timeout.count()));
    }
    if (!answer) {
        return failed("the compiler crashed, with " + process->stop());
    }
    Attempt attempt = decode_attempt(*answer);
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(process));
    return attempt;
}

} // namespace kiln::detail::worker
