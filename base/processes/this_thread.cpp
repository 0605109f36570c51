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

#ifdef __x86_64__
FlushedDenormals::FlushedDenormals() : earlier_mode_(__builtin_ia32_stmxcsr()) {
    constexpr unsigned in_results = 0x8000;
    constexpr unsigned in_operands = 0x40;
    __builtin_ia32_ldmxcsr(earlier_mode_ | in_results | in_operands);
}

FlushedDenormals::~FlushedDenormals() { __builtin_ia32_ldmxcsr(earlier_mode_); }
#endif

} // namespace base
