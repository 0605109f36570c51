#pragma once

#include "support/files.hpp"

#include <functional>

namespace test {

using Words = std::vector<std::string>;

struct Finished {
    /// The exit status, or 128 plus the signal.
    int status = 0;
    std::string out;
    std::string err;
};

/// A child with this process's environment and working directory. It is killed if still running.
class Process {
public:
    explicit Process(Words command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// What it has printed so far.
    std::string out() const { return read_file(logs_ / "out"); }
    std::string err() const { return read_file(logs_ / "err"); }

    int id() const;
    /// Only Linux has this.
    void signal(int number) const;
    void kill() const;
    /// Whether `wait` would return at once.
    bool has_ended() const;
    Finished wait();

private:
    Folder logs_;
    /// On Windows, its handle.
    int id_ = 0;
};

inline Finished run(Words command) { return Process(std::move(command)).wait(); }

/// The words that run the `kiln` command.
Words kiln_command(Words arguments);
inline Finished run_kiln(Words arguments) { return run(kiln_command(std::move(arguments))); }

/// Runs a script with a Python that has `module`; absent, with a skip noted, if there is none.
std::optional<Finished> run_python(const std::string& module, const std::string& script);

/// False for a process that has ended, though nobody has waited for it yet.
bool is_running(int process);
/// Whether it has ended and been waited for.
bool is_gone(int process);
/// One kiln-worker that `process` has started, or 0.
int worker_of(int process);

/// Polls for up to a minute.
bool eventually(const std::function<bool()>& condition);

} // namespace test
