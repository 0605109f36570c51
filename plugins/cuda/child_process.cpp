#include "cuda/child_process.hpp"

#include "os/watchdog.hpp"

#include <kiln/plugin/status.hpp>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>
#include <utility>

namespace kiln::cuda {
namespace {

class Pipe {
public:
    Pipe() {
        if (::pipe2(ends_.data(), O_CLOEXEC) != 0) {
            throw std::system_error(errno, std::generic_category(), "can't make a pipe");
        }
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        close_writer();
        ::close(ends_[0]);
    }

    int reader() const { return ends_[0]; }
    int writer() const { return ends_[1]; }
    void close_writer() {
        if (ends_[1] >= 0) {
            ::close(std::exchange(ends_[1], -1));
        }
    }

private:
    std::array<int, 2> ends_{};
};

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

/// The messages must be in the words that Kiln reads.
std::vector<std::string> child_environment() {
    std::vector<std::string> variables{"TMPDIR=.", "LC_ALL=C.UTF-8"};
    for (char** variable = environ; *variable != nullptr; ++variable) {
        const std::string_view text = *variable;
        if (!text.starts_with("TMPDIR=") && !text.starts_with("LC_ALL=") &&
            !text.starts_with("LANGUAGE=")) {
            variables.emplace_back(text);
        }
    }
    return variables;
}

pid_t spawn(std::vector<std::string>& command, const std::string& folder, int output, pid_t group) {
    std::vector<std::string> variables = child_environment();
    const std::vector<char*> arguments = pointers_to(command);
    const std::vector<char*> environment = pointers_to(variables);
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    ::posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    ::posix_spawnattr_init(&attributes);
    sigset_t child_signal;
    ::sigemptyset(&child_signal);
    ::sigaddset(&child_signal, SIGCHLD);
    ::posix_spawnattr_setsigdefault(&attributes, &child_signal);
    ::posix_spawnattr_setpgroup(&attributes, group);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    pid_t child = 0;
    const int error = ::posix_spawn(&child, arguments[0], &actions, &attributes, arguments.data(),
                                    environment.data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        plugin::fail(ErrorCode::driver_failure,
                     "can't start " + command[0] + ": " + std::generic_category().message(error));
    }
    return child;
}

/// Returns false if the time ran out before the pipe's end.
bool read_all(int descriptor, std::chrono::milliseconds limit, std::string& output) {
    constexpr std::size_t max_output = std::size_t{16} << 20U;
    const auto deadline = std::chrono::steady_clock::now() + limit;
    while (true) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(
            deadline - std::chrono::steady_clock::now());
        pollfd readable{descriptor, POLLIN, 0};
        if (left.count() <= 0) {
            return false;
        }
        if (::poll(&readable, 1, static_cast<int>(left.count())) <= 0) {
            continue;
        }
        std::array<char, 4096> chunk{};
        const ssize_t count = ::read(descriptor, chunk.data(), chunk.size());
        if (count == 0) {
            return true;
        }
        if (count > 0 && output.size() < max_output) {
            output.append(chunk.data(), static_cast<std::size_t>(count));
        }
    }
}

} // namespace

ChildResult run_child(std::vector<std::string> command, const std::string& folder,
                      std::chrono::milliseconds limit) {
    // The child joins the watchdog's process group, so that all that it starts can be killed.
    const detail::Watchdog watchdog("kill -s KILL 0");
    Pipe pipe;
    const pid_t child = spawn(command, folder, pipe.writer(), watchdog.group());
    pipe.close_writer();
    ChildResult result;
    const bool in_time = read_all(pipe.reader(), limit, result.output);
    if (!in_time) {
        ::kill(watchdog.group() != 0 ? -watchdog.group() : -child, SIGKILL);
    }
    // In a program that ignores SIGCHLD the status is lost, and only the child's files can tell.
    int status = 0;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (in_time) {
        result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return result;
}

} // namespace kiln::cuda
