// Numbers in text, read the same way in every locale. Each function drops what it has read from the
// start of `text`.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace base {

/// A decimal number without a sign.
std::optional<std::size_t> take_number(std::string_view& text);

/// A decimal or hexadecimal floating-point number, as C writes it. One that is out of range gives
/// infinity or zero, where `std::from_chars` gives no value.
double take_double(std::string_view& text);
float take_float(std::string_view& text);

} // namespace base
