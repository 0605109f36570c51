#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::cuda {

/// How to find and call a kernel in its module. The core caches it, as text, beside the binary.
struct EntryPoint {
    struct Slot {
        std::size_t offset;
        std::size_t size;
    };

    /// A translated kernel's last parameter is a HiddenRange. A guarded one also takes padding.
    enum class Form : std::uint8_t { native, translated, guarded };

    std::string symbol;
    Form form = Form::native;
    /// All zero unless the kernel demands one size.
    std::array<std::size_t, 3> required_group{};
    /// The driver aligns a parameter by its address, and the block starts at a multiple of only 16.
    /// A kernel that asks for more must leave the layout to the driver.
    bool is_over_aligned = false;
    /// Where each parameter lies in the block that a launch passes.
    std::vector<Slot> slots{};

    std::size_t block_size() const {
        return slots.empty() ? 0 : slots.back().offset + slots.back().size;
    }

    /// Bundles hold this text, so `decode` must keep reading it, and a Form must keep its meaning.
    std::string encode() const;
    static EntryPoint decode(std::string_view text);
};

/// Every kernel of a PTX module.
std::vector<EntryPoint> read_entry_points(std::string_view ptx);

} // namespace kiln::cuda
