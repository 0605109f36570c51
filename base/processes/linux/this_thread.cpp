#include "base/processes/this_thread.hpp"

#include <pthread.h>

#include <cfenv>
#include <clocale>

namespace base {

void start_plain_thread(const char* name) {
    static const locale_t plain = ::newlocale(LC_ALL_MASK, "C", nullptr);
    ::uselocale(plain);
    std::fesetenv(FE_DFL_ENV);
    ::pthread_setname_np(::pthread_self(), name);
}

} // namespace base
