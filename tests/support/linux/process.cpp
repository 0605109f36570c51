#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

namespace test {

Process::Process(Words command) {
    std::vector<char*> arguments;
    for (std::string& word : command) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (logs_ / "out").c_str(),
                                       O_WRONLY | O_CREAT, 0600);
    ::posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (logs_ / "err").c_str(),
                                       O_WRONLY | O_CREAT, 0600);
    const int error =
        ::posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), command[0]);
    }
}

Process::~Process() {
    if (id_ != 0) {
        kill();
        ::waitpid(id_, nullptr, 0);
    }
}

void Process::signal(int number) const {
    if (id_ != 0) {
        ::kill(id_, number);
    }
}

void Process::kill() const { signal(SIGKILL); }

bool Process::has_ended() const {
    siginfo_t info{};
    ::waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT);
    return info.si_pid != 0;
}

Finished Process::wait() {
    int status = 0;
    while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    id_ = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

int Process::id() const { return id_; }

bool is_gone(int process) { return ::kill(process, 0) != 0; }

/// A process that has ended may be left a zombie where nothing reaps orphans.
bool is_running(int process) {
    try {
        return read_file("/proc/" + std::to_string(process) + "/stat").find(") S ") !=
               std::string::npos;
    } catch (const std::exception&) {
        return false;
    }
}

int worker_of(int process) {
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        std::string status;
        std::getline(std::ifstream(entry.path() / "stat"), status);
        if (status.find("(kiln-worker) S " + std::to_string(process) + ' ') != std::string::npos) {
            return std::stoi(status);
        }
    }
    return 0;
}

} // namespace test
