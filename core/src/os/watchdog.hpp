#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <string>

namespace kiln::detail {

/// Cleans up after this process if a signal ends it, when no destructor runs.
///
/// A library must leave the signal handlers to the application, and SIGKILL has none. So a shell
/// waits on a pipe that only this process holds open, and runs a command when the pipe closes:
///
///     const Watchdog watchdog("rm -rf -- \"$1\"", folder);
///
/// Destroying the object stops the shell, and all else in its process group, without running the
/// command. It is all in this header because plugins, which don't link the library, use it too.
class Watchdog {
public:
    /// `command` sees `argument` as $1. If the shell can't be started, nothing is watched.
    explicit Watchdog(const std::string& command, std::string argument = {}) {
        std::string script = "trap '' HUP INT QUIT TERM; read -r line; " + command;
        std::string shell = "/bin/sh";
        std::string option = "-c";
        std::string name = "kiln-watchdog";
        const std::array<char*, 6> words{shell.data(), option.data(),   script.data(),
                                         name.data(),  argument.data(), nullptr};
        std::array<int, 2> ends{};
        if (::pipe2(ends.data(), O_CLOEXEC) == 0) {
            writer_ = ends[1];
            start(words.data(), ends[0]);
            ::close(ends[0]);
        }
    }
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog() {
        // If the program has reaped it, its number may be another's by now.
        if (shell_ != 0 && ::waitpid(shell_, nullptr, WNOHANG) == 0) {
            ::kill(-shell_, SIGKILL);
            while (::waitpid(shell_, nullptr, 0) < 0 && errno == EINTR) {
            }
        }
        if (writer_ >= 0) {
            ::close(writer_);
        }
    }

    /// The shell's process group, which Ctrl-C doesn't reach; 0 if there is no shell.
    pid_t group() const noexcept { return shell_; }

private:
    void start(char* const* words, int input) {
        posix_spawnattr_t own_group;
        ::posix_spawnattr_init(&own_group);
        ::posix_spawnattr_setflags(&own_group, POSIX_SPAWN_SETPGROUP);
        posix_spawn_file_actions_t files;
        ::posix_spawn_file_actions_init(&files);
        ::posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
        for (const int output : {STDOUT_FILENO, STDERR_FILENO}) {
            ::posix_spawn_file_actions_addopen(&files, output, "/dev/null", O_WRONLY, 0);
        }
        ::posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
        // With no environment, the shell looks for programs in the system's own folders.
        const std::array<char*, 1> no_variables{};
        if (::posix_spawn(&shell_, words[0], &files, &own_group, words, no_variables.data()) != 0) {
            shell_ = 0;
        }
        ::posix_spawn_file_actions_destroy(&files);
        ::posix_spawnattr_destroy(&own_group);
    }

    pid_t shell_ = 0;
    int writer_ = -1;
};

} // namespace kiln::detail
