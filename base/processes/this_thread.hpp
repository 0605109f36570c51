#pragma once

namespace base {

/// Undoes what a new thread has inherited from the application: it rounds to nearest, keeps
/// denormal numbers, and prints numbers as C does in every locale. `name` is what debuggers and
/// profilers call it, and has at most 15 characters.
void start_plain_thread(const char* name);

/// While it lives, this thread takes denormal numbers for zero, in operands and in results.
class FlushedDenormals {
public:
    FlushedDenormals();
    FlushedDenormals(const FlushedDenormals&) = delete;
    FlushedDenormals& operator=(const FlushedDenormals&) = delete;
    ~FlushedDenormals();

private:
    unsigned earlier_mode_ = 0;
};

} // namespace base
