#include "base/threads/fence.hpp"

#include "base/files/windows/system.hpp"

namespace base {

bool can_fence_all_threads() { return true; }

void fence_all_threads() { ::FlushProcessWriteBuffers(); }

} // namespace base
