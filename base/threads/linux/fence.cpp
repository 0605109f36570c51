#include "base/threads/fence.hpp"

#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <system_error>

namespace base {
namespace {

long membarrier(int command) { return ::syscall(SYS_membarrier, command, 0, 0); }

} // namespace

bool can_fence_all_threads() {
    static const long commands = membarrier(MEMBARRIER_CMD_QUERY);
    return commands > 0 && (commands & MEMBARRIER_CMD_PRIVATE_EXPEDITED) != 0;
}

/// A process's first registration takes some milliseconds, so it is put off until it is needed.
void fence_all_threads() {
    if (membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED) != 0 ||
        membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED) != 0) {
        throw std::system_error(errno, std::generic_category(), "membarrier");
    }
}

} // namespace base
