#include "base/processes/this_thread.hpp"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>

namespace base {

FlushedDenormals::FlushedDenormals() : earlier_mode_(_mm_getcsr()) {
    constexpr unsigned in_results = 0x8000;
    constexpr unsigned in_operands = 0x40;
    _mm_setcsr(earlier_mode_ | in_results | in_operands);
}

FlushedDenormals::~FlushedDenormals() { _mm_setcsr(earlier_mode_); }

} // namespace base
#endif
