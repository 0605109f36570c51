// Checked runs, which find the mistakes inside kernels. See Config::check and CheckError.
#pragma once

#include <kiln/export.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kiln {

/// A kind of mistake.
enum class Check : std::uint8_t {
    bounds,        ///< An access outside its object, or through a null or misaligned pointer.
    uninitialized, ///< A read of buffer or local memory that nothing wrote.
    races,         ///< Two work-items use one address, one of them for writing, in no set order.
    barriers,      ///< A barrier or a group function that not all of the group reach.
    arithmetic,    ///< An integer division by zero.
    queues,        ///< Memory that two queues, or a queue and the host, use in no set order.
};

/// Its name, as above.
KILN_EXPORT const char* to_string(Check check) noexcept;

/// Which checks are on.
struct Checks {
    bool bounds = false;
    bool uninitialized = false;
    bool races = false;
    bool barriers = false;
    bool arithmetic = false;
    bool queues = false;

    /// Every check.
    static constexpr Checks all() { return {true, true, true, true, true, true}; }
    /// Reads what KILN_CHECK takes: "1", "0", or names such as "bounds,races". Throws ConfigError.
    KILN_EXPORT static Checks parse(std::string_view text);

    /// Whether at least one is on.
    bool any() const { return *this != Checks(); }
    friend bool operator==(const Checks&, const Checks&) = default;
};

/// The names of those that are on, with commas between them.
KILN_EXPORT std::string to_string(const Checks& checks);

/// One mistake. What doesn't apply to it, or isn't known, is empty or 0.
struct CheckFinding {
    Check check = Check::bounds;
    /// Such as "kernel 'blur' writes out[1000], but 'out' has 1000 elements".
    std::string message{};
    std::string file{};
    std::size_t line = 0;
    std::size_t column = 0;
    std::string kernel{};
    /// The buffer, the array or the image, by its name in the kernel.
    std::string variable{};
    /// The element that was accessed, and how many there are.
    std::int64_t index = 0;
    std::size_t size = 0;
    /// The global id of the first work-item that made the mistake, and how many others did.
    std::optional<std::array<std::size_t, 3>> work_item{};
    std::size_t other_items = 0;
    /// For a race, the place of the other access.
    std::string other_file{};
    std::size_t other_line = 0;
    std::size_t other_column = 0;
};

/// Renders a finding as a compiler's error, with its work-items on a second line.
KILN_EXPORT std::string to_string(const CheckFinding& finding);

} // namespace kiln
