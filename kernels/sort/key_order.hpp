#pragma once

#include "building_blocks/sizes.hpp"

#include <string>

namespace kiln::algorithms::detail {

/// The lines that define key_order.h's macros for an integer or floating type.
inline std::string key_order_macros(Type key) {
    const char* const infinity = key.kind == TypeKind::float16   ? "0x7C00U"
                                 : key.kind == TypeKind::float32 ? "0x7F800000U"
                                 : key.kind == TypeKind::float64 ? "0x7FF0000000000000UL"
                                                                 : "0";
    const bool is_signed = key.kind == integer_kind(key.size, /*is_signed=*/true);
    return std::string("#define KEY_BITS ") + to_string(word_for(key.size).kind) +
           "\n#define KEY_SIZE " + std::to_string(key.size) + "\n#define KEY_IS_SIGNED " +
           (is_signed ? '1' : '0') + "\n#define KEY_INFINITY " + infinity + '\n';
}

} // namespace kiln::algorithms::detail
