// What the machine's processor and memory are.
#pragma once

#include <cstddef>
#include <string>

namespace base {

struct Processor {
    /// Such as "AMD EPYC" and "AuthenticAMD"; empty if the system doesn't tell.
    std::string name;
    std::string vendor;
};
Processor processor();

/// Whether programs may use AVX2, FMA and BMI, which came to x86-64 together.
bool has_avx2();

/// The size of the machine's memory, in bytes.
std::size_t physical_memory();

} // namespace base
