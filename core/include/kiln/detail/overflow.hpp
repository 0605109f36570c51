// Sizes that may be too large. Each function sets `result`, and returns whether that has wrapped.
#pragma once

#include <cstddef>

namespace kiln::detail {

inline bool sum_overflows(std::size_t left, std::size_t right, std::size_t& result) noexcept {
    result = left + right;
    return result < left;
}

inline bool product_overflows(std::size_t left, std::size_t right, std::size_t& result) noexcept {
#ifdef __GNUC__
    return __builtin_mul_overflow(left, right, &result);
#else
    result = left * right;
    return left != 0 && result / left != right;
#endif
}

} // namespace kiln::detail
