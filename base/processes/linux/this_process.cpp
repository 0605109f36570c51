#include "base/processes/this_process.hpp"

#include <sched.h>
#include <unistd.h>

namespace base {

int process_id() { return ::getpid(); }

std::string user_id() { return std::to_string(::geteuid()); }

std::size_t usable_cores() {
    cpu_set_t cores;
    const bool is_known = ::sched_getaffinity(0, sizeof cores, &cores) == 0;
    return is_known ? static_cast<std::size_t>(CPU_COUNT(&cores)) : 1;
}

bool stderr_is_terminal() { return ::isatty(STDERR_FILENO) != 0; }

void use_plain_streams() {}

} // namespace base
