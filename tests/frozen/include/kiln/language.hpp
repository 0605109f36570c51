#pragma once

#include <cstdint>

namespace kiln {

enum class Language : std::uint8_t {
    opencl_c, ///< `.cl` or `.c`
    cuda_cpp, ///< `.cu`
};

} // namespace kiln
