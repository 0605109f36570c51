#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace kiln::host {

/// The sets of instructions that code is compiled for. Each includes those before it. Binaries hold
/// these numbers.
enum class Instructions : std::uint8_t { baseline, avx2 };

/// As targets and the configuration call them.
inline constexpr std::array<std::string_view, 2> instruction_names{"x86-64", "avx2"};

inline std::string_view name_of(Instructions instructions) {
    return instruction_names.at(static_cast<std::size_t>(instructions));
}

inline std::optional<Instructions> instructions_named(std::string_view name) {
    for (const Instructions instructions : {Instructions::baseline, Instructions::avx2}) {
        if (name == name_of(instructions)) {
            return instructions;
        }
    }
    return std::nullopt;
}

} // namespace kiln::host
