#pragma once

namespace base {

bool can_fence_all_threads();

/// Has every running thread of this process pass a memory fence. Throws std::system_error.
void fence_all_threads();

} // namespace base
