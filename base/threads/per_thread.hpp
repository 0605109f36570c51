#pragma once

#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace base {

/// This thread's own `T`, which is destroyed when the thread ends. Use it for a thread_local that
/// has a destructor, since MinGW frees the memory of one before it runs that.
template <class T> T& per_thread() {
#ifdef __MINGW32__
    thread_local T* own = nullptr;
    if (own == nullptr) {
        own = new T;
        abi::__cxa_thread_atexit([](void* one) { delete static_cast<T*>(one); }, own, nullptr);
    }
    return *own;
#else
    thread_local T own;
    return own;
#endif
}

} // namespace base
