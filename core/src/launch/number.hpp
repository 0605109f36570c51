#pragma once

#include <kiln/argument.hpp>

#include <array>
#include <cstddef>
#include <string>

namespace kiln::detail {

/// Room for any scalar.
struct alignas(8) ScalarSlot {
    std::array<std::byte, 8> bytes;
};

/// Writes a scalar argument as the scalar type `to`, where the rules allow: a floating value to any
/// floating type, and an integer to any type that holds it exactly.
bool convert_number(const ArgumentView& from, TypeKind to, ScalarSlot& slot);

/// A scalar argument's value as text; empty for any other argument.
std::string number_text(const ArgumentView& argument);

} // namespace kiln::detail
