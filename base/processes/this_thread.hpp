#pragma once

namespace base {

/// Undoes what a new thread has inherited from the application: it rounds to nearest, keeps
/// denormal numbers, and prints numbers as C does in every locale. `name` is what debuggers and
/// profilers call it, and has at most 15 characters.
void start_plain_thread(const char* name);

} // namespace base
