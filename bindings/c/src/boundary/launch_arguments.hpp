// The ranges, values and arguments of C, as <kiln/dynamic.hpp> takes them. All throw Failure for
// what is malformed; whether it fits the kernel is for the C++ API to say.
#pragma once

#include "boundary/handle_table.hpp"

#include <kiln/c/arguments.h>
#include <kiln/dynamic/any_kernel.hpp>

#include <array>
#include <span>
#include <vector>

namespace kiln::c {

Range range_of(const kiln_range* range);

/// Three sizes of which those beyond `dimensions` must be 0. If all are, the Extent is left out.
Extent optional_extent_of(std::span<const std::size_t, 3> sizes, std::size_t dimensions,
                          std::string_view parameter);

/// The `type` at `data`, which it borrows.
dynamic::Value value_of(kiln_type type, const void* data, std::string_view parameter);
/// A scalar or a value, which it borrows.
dynamic::Value value_of(const kiln_argument& argument, std::string_view parameter);

/// A list of arguments, which borrows from the one that it is made of, and keeps their buffers and
/// images alive. A short one allocates nothing.
class LaunchArguments {
public:
    LaunchArguments(const kiln_argument* arguments, std::size_t count);
    LaunchArguments(const LaunchArguments&) = delete;
    LaunchArguments& operator=(const LaunchArguments&) = delete;

    std::span<const dynamic::AnyArgument> list() const noexcept { return list_; }

private:
    static constexpr std::size_t short_length = 12;

    std::array<dynamic::AnyArgument, short_length> short_list_;
    std::array<Borrow, short_length> short_borrows_;
    std::vector<dynamic::AnyArgument> long_list_;
    std::vector<Borrow> long_borrows_;
    std::span<dynamic::AnyArgument> list_;
};

} // namespace kiln::c
