#pragma once

#include <cerrno>
#include <system_error>

namespace base {

/// Throws the failure of the system call that this thread made last.
[[noreturn]] inline void throw_system_error() {
    throw std::system_error(errno, std::generic_category());
}

} // namespace base
