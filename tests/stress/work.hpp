#pragma once

#include <kiln/kiln.hpp>

namespace stress {

/// How many different programs the work draws on.
inline constexpr unsigned program_count = 8;

/// Going so long with no result is a stall. Kiln itself gives up on a lock only after a minute.
inline constexpr std::chrono::seconds patience{50};

/// Builds and runs one of them. Throws unless its result is right.
void run_program(const kiln::Queue& queue, unsigned number);

/// Each runs for at least so many rounds, prints what it did, and throws if anything goes wrong.
void stress_threads(const std::string& selector, unsigned rounds);
void stress_processes(const std::string& selector, unsigned rounds);

} // namespace stress
