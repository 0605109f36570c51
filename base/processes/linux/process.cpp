#include "base/processes/process.hpp"

#include "base/files/linux/system_error.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

namespace base {
namespace {

constexpr int message_descriptor = 3;

/// This process's end, and the child's.
std::pair<Channel, Channel> make_channel(Link link) {
    // Output goes to a pipe, since a program can't open a socket again as /dev/stdout.
    const bool is_output = link == Link::output || link == Link::output_and_errors;
    std::array<int, 2> ends{};
    const int result = is_output
                           ? ::pipe2(ends.data(), O_CLOEXEC)
                           : ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    if (result != 0) {
        throw_system_error();
    }
    return {Channel(ends[0]), Channel(ends[1])};
}

std::vector<std::string> environment_of(const Command& command) {
    std::vector<std::string> entries;
    for (char** entry = environ;
         command.inherits_environment && entry != nullptr && *entry != nullptr; ++entry) {
        const std::string text = *entry;
        if (!command.variables.contains(text.substr(0, text.find('=')))) {
            entries.push_back(text);
        }
    }
    for (const auto& [name, value] : command.variables) {
        if (value) {
            entries.push_back(name + '=' + *value);
        }
    }
    return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

void arrange_streams(posix_spawn_file_actions_t& actions, Link link, int child_end) {
    // The child's end may have any number, even that of a closed standard stream, so it moves
    // first.
    ::posix_spawn_file_actions_adddup2(&actions, child_end, message_descriptor);
    const auto connect = [&](int stream, bool is_linked) {
        if (is_linked) {
            ::posix_spawn_file_actions_adddup2(&actions, message_descriptor, stream);
        } else {
            ::posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
        }
    };
    connect(STDIN_FILENO, link == Link::input);
    connect(STDOUT_FILENO, link == Link::output || link == Link::output_and_errors);
    if (link == Link::input || link == Link::output_and_errors) {
        connect(STDERR_FILENO, link == Link::output_and_errors);
    }
    const int first_unused = link == Link::messages ? message_descriptor + 1 : message_descriptor;
    ::posix_spawn_file_actions_addclosefrom_np(&actions, first_unused);
}

/// A `group` of 0 starts a new one.
pid_t spawn(const Command& command, int child_end, pid_t group) {
    std::vector<std::string> words = command.words;
    std::vector<std::string> variables = environment_of(command);
    const std::vector<char*> argv = pointers_to(words);
    const std::vector<char*> envp = pointers_to(variables);

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    arrange_streams(actions, command.link, child_end);
    if (!command.folder.empty()) {
        ::posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
    }
    // A child that inherited an ignored SIGCHLD couldn't wait for children of its own.
    sigset_t reset_signals;
    ::sigemptyset(&reset_signals);
    ::sigaddset(&reset_signals, SIGCHLD);
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setsigdefault(&attributes, &reset_signals);
    ::posix_spawnattr_setpgroup(&attributes, group);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    pid_t id = 0;
    const int error = ::posix_spawnp(&id, argv[0], &actions, &attributes, argv.data(), envp.data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category());
    }
    return id;
}

Ending ending_of(int status) {
    return WIFSIGNALED(status) ? Ending{.by_signal = true, .number = WTERMSIG(status)}
                               : Ending{.number = WEXITSTATUS(status)};
}

} // namespace

Process::Process(const Command& command) {
    auto [own_end, child_end] = make_channel(command.link);
    const int joined = command.group_leader != nullptr ? command.group_leader->group_ : 0;
    id_ = spawn(command, child_end.descriptor(), joined);
    group_ = joined != 0 ? joined : id_;
    channel_.emplace(std::move(own_end));
}

Ending Process::wait() noexcept {
    int status = 0;
    while (id_ != 0 && ::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    id_ = 0;
    return ending_of(status);
}

Ending Process::stop() noexcept {
    // Only a child that is still running may be killed. If the application has reaped it, or this
    // is a forked copy of the parent, the number may be another process's.
    int status = 0;
    if (id_ != 0 && ::waitpid(id_, &status, WNOHANG) == 0) {
        ::kill(-group_, SIGKILL);
        return wait();
    }
    id_ = 0;
    return ending_of(status);
}

std::optional<Channel> connect_to_parent() {
    struct stat status{};
    if (::fstat(message_descriptor, &status) != 0 || !S_ISSOCK(status.st_mode)) {
        return std::nullopt;
    }
    // The socket alone doesn't tell that the parent is gone: a fork of it may hold the socket open.
    std::thread([parent = ::getppid()] {
        pollfd socket{message_descriptor, POLLRDHUP, 0};
        while (::poll(&socket, 1, 200) <= 0 && ::getppid() == parent) {
        }
        ::_exit(0);
    }).detach();
    return Channel(message_descriptor);
}

} // namespace base
