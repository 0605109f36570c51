#pragma once

#include "base/processes/process.hpp"

#include <system_error>

namespace base {

/// Cleans up after this process if a signal ends it, when no destructor runs.
///
/// A library must leave the signal handlers to the application, and SIGKILL has none. So a shell
/// waits on a channel that only this process holds open, and runs a command when that closes:
///
///     const Watchdog watchdog("rm -rf -- \"$1\"", folder);
///
/// Destroying the object stops the shell, and all else in its process group, without running the
/// command.
class Watchdog {
public:
    /// `command` sees `argument` as $1. If the shell can't be started, nothing is watched.
    explicit Watchdog(const std::string& command, const std::string& argument = {}) {
        const std::string script = "trap '' HUP INT QUIT TERM; read -r line; " + command;
        try {
            // With no environment, the shell looks for programs in the system's own folders.
            shell_.emplace(Command{.words = {"/bin/sh", "-c", script, "kiln-watchdog", argument},
                                   .link = Link::input,
                                   .inherits_environment = false});
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): as said above
        }
    }

    /// Null if there is none.
    const Process* shell() const noexcept { return shell_ ? &*shell_ : nullptr; }

private:
    std::optional<Process> shell_;
};

} // namespace base
