// What process_exit.hpp needs of the system.
#pragma once

namespace base {

/// Has exit() call `handler` while the process's other threads still run.
void call_at_exit(void (*handler)());

void call_in_forked_child(void (*handler)());

/// Whether the system has ended all other threads, wherever they were. Windows does that before it
/// destroys the static objects of DLLs.
bool other_threads_are_gone() noexcept;

} // namespace base
