// Collects the files of compiler/device that a program needs into one text, in the namespace `cl`.
// They are plain headers, whose `#include`s are followed here. So a call of `clamp` adds only
// math/min_max.cuh, and the vendor's compiler reads no built-in that the program doesn't need.
//
// The built-ins are written once, in terms of CUDA's intrinsics, which the host backend has too.
// What differs beyond those is in the folders `cuda` and `host`, and is included as "target/NAME".
#pragma once

#include "compiler/tree/tree.hpp"

namespace clc::cpp {

/// What the C++ is written for.
enum class Target : std::uint8_t { cuda, host };

/// A function or a type in compiler/device that the emitter uses on its own account, and its file.
struct DeviceName {
    std::string_view name;
    std::string_view file;
};

namespace device {
inline constexpr DeviceName access{"access", "types/access.cuh"};
inline constexpr DeviceName access_lanes{"access_lanes", "types/access.cuh"};
inline constexpr DeviceName address_of{"address_of", "types/access.cuh"};
inline constexpr DeviceName assign{"assign", "target/assign.cuh"};
inline constexpr DeviceName box{"Box", "types/box.cuh"};
inline constexpr DeviceName cleanup{"Cleanup", "types/cleanup.cuh"};
inline constexpr DeviceName coherent{"coherent", "images/kinds.cuh"};
inline constexpr DeviceName each_item{"for_each_item", "target/item_loops.cuh"};
inline constexpr DeviceName each_unstarted_item{"for_each_unstarted_item", "target/range.cuh"};
inline constexpr DeviceName from_parts{"from_parts", "types/parts.cuh"};
inline constexpr DeviceName group{"Group", "target/range.cuh"};
inline constexpr DeviceName half{"half", "halves/half.cuh"};
inline constexpr DeviceName image{"Image", "images/kinds.cuh"};
inline constexpr DeviceName initialize{"initialize", "types/box.cuh"};
inline constexpr DeviceName is_padding{"is_padding", "target/range.cuh"};
inline constexpr DeviceName join{"join", "vectors/lanes.cuh"};
inline constexpr DeviceName lanes{"lanes", "vectors/lanes.cuh"};
inline constexpr DeviceName local_memory{"local_memory", "target/local_memory.cuh"};
inline constexpr DeviceName note_local{"note_local", "target/address_spaces.cuh"};
inline constexpr DeviceName once{"Once", "types/once.cuh"};
inline constexpr DeviceName part{"Part", "types/parts.cuh"};
inline constexpr DeviceName pick{"pick", "vectors/lanes.cuh"};
inline constexpr DeviceName post_add{"post_add", "types/post_add.cuh"};
inline constexpr DeviceName print{"print", "printing/print.cuh"};
inline constexpr DeviceName range{"Range", "target/range.cuh"};
inline constexpr DeviceName rejoin{"Rejoin", "groups/lanes.cuh"};
inline constexpr DeviceName repeat{"repeat_until_paused", "target/item_loops.cuh"};
inline constexpr DeviceName select{"select", "vectors/select.cuh"};
inline constexpr DeviceName to_mask{"to_mask", "vectors/each.cuh"};
inline constexpr DeviceName update{"update", "halves/half.cuh"};
inline constexpr DeviceName vector{"Vec", "vectors/vector.cuh"};
} // namespace device

/// Collects what a program uses. Each `use` returns the name by which the program calls it.
class DeviceCode {
public:
    explicit DeviceCode(Target target) : target_(target) {}

    Target target() const { return target_; }

    std::string use(const DeviceName& used);
    /// For the built-in of a call.
    std::string use(const Expression& call);

    /// The files that were used, each after those that it includes.
    std::string text() const;

private:
    Target target_;
    std::set<std::string_view> files_;
    /// The built-ins to define with KILN_FROM_CUDA, KILN_THROUGH_FLOAT and KILN_EACH.
    std::set<std::string_view> from_cuda_;
    std::set<std::string_view> through_float_;
    std::set<std::string_view> on_lanes_;
    std::set<std::string_view> on_half_lanes_;
};

} // namespace clc::cpp
