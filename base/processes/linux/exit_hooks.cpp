#include "base/processes/exit_hooks.hpp"

#include <pthread.h>

#include <cstdlib>

namespace base {

void call_at_exit(void (*handler)()) { static_cast<void>(std::atexit(handler)); }

void call_in_forked_child(void (*handler)()) { ::pthread_atfork(nullptr, nullptr, handler); }

bool other_threads_are_gone() noexcept { return false; }

} // namespace base
