// A file for nvcc may hold host code too: launchers, `main`, and what only those use. Kiln runs
// none of it, and a C++ compiler knows neither `<<<>>>` nor CUDA's runtime. So in such a file, each
// declaration that device code doesn't lead to is blanked out:
//
//     int twice(int x) { return 2 * x; }                   stays, since the kernel names it
//     __global__ void k(int* out) { *out = twice(2); }     stays
//     void start(int* out) { k<<<1, 1>>>(out); }           goes
//
// That goes by names alone, so all declarations of one name stay or go together, but for launchers.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kiln::host {

/// Every line keeps its number. Absent if the program has no sign of host code: a launch, `main`, a
/// name of CUDA's runtime, or a standard stream.
std::optional<std::string> without_host_code(std::string_view preprocessed);

} // namespace kiln::host
