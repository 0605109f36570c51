// Local memory is made of thread_local variables. MinGW's compilers turn each use of one into a
// call of their library, which never frees a variable, and can't be unloaded while a thread has
// any. So a program for Windows calls the plugin instead, and its variables go when it does.
#pragma once

#include "host/driver/kernel_interface.hpp"

#include <cstddef>
#include <deque>
#include <mutex>
#include <vector>

namespace kiln::host {

/// One program's services, with the memory that all threads have for its variables.
class ThreadVariables : public kiln_host::Services {
public:
    explicit ThreadVariables(const kiln_host::Services& others);

private:
    void* find(kiln_host::ThreadVariable& variable) const;
    void* allocate(const kiln_host::ThreadVariable& variable) const;
    bool contains(const void* pointer) const;

    mutable std::mutex mutex_;
    mutable std::deque<std::vector<std::byte>> blocks_;
};

} // namespace kiln::host
