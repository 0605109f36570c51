#include "base/machine/processor.hpp"

#ifdef _MSC_VER
#include <intrin.h>

#include <array>
#endif

namespace base {

bool has_avx2() {
#if defined(_MSC_VER) && defined(_M_X64)
    constexpr int fma_and_xsave = (1 << 12) | (1 << 27);
    constexpr int bmi_avx2_bmi2 = (1 << 3) | (1 << 5) | (1 << 8);
    constexpr unsigned system_saves_registers = 0x6;
    std::array<int, 4> first{};
    std::array<int, 4> extended{};
    __cpuidex(first.data(), 1, 0);
    __cpuidex(extended.data(), 7, 0);
    return (first[2] & fma_and_xsave) == fma_and_xsave &&
           (extended[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2 &&
           (_xgetbv(0) & system_saves_registers) == system_saves_registers;
#elif defined(__x86_64__)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

} // namespace base
