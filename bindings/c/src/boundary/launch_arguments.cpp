#include "boundary/launch_arguments.hpp"

#include "boundary/objects.hpp"
#include "boundary/parameters.hpp"
#include "boundary/type_numbers.hpp"

namespace kiln::c {
namespace {

static_assert(static_cast<int>(Addressing::mirrored_repeat) == KILN_SAMPLER_MIRRORED_REPEAT);

/// All that there can be, so that an argument has one to borrow.
constexpr auto samplers = [] {
    std::array<Sampler, 64> all{};
    for (unsigned bits = 0; bits < all.size(); ++bits) {
        all[bits] = {.normalized = (bits & KILN_SAMPLER_NORMALIZED) != 0,
                     .addressing = static_cast<Addressing>(bits % KILN_SAMPLER_NORMALIZED),
                     .filter =
                         (bits & KILN_SAMPLER_LINEAR) != 0 ? Filter::linear : Filter::nearest};
    }
    return all;
}();

const Sampler& sampler_of(std::uint64_t bits, std::string_view parameter) {
    if (bits >= samplers.size() || samplers[bits].addressing > Addressing::mirrored_repeat) {
        reject(parameter, "is " + std::to_string(bits) + ", which is no kiln_sampler");
    }
    return samplers[bits];
}

/// Where the bytes of a scalar or a value are.
const void* data_of(const kiln_argument& argument, const dynamic::DataType& type,
                    std::string_view parameter) {
    if (argument.kind == KILN_ARGUMENT_VALUE) {
        return &required(static_cast<const std::byte*>(argument.pointer), parameter);
    }
    if (type.size() > sizeof argument.bits) {
        reject(parameter,
               "is a " + to_string(type) + ", which is too large for a scalar; use kiln_arg_value");
    }
    return &argument.bits;
}

template <class Handle>
dynamic::AnyArgument borrowed(kiln_handle handle, Borrow& borrow, std::string_view parameter) {
    Use<Handle> object(handle, parameter);
    const dynamic::AnyArgument argument(*object);
    borrow = std::move(object).borrow();
    return argument;
}

dynamic::AnyArgument argument_of(const kiln_argument& given, Borrow& borrow,
                                 std::string_view parameter) {
    switch (given.kind) {
    case KILN_ARGUMENT_SCALAR:
    case KILN_ARGUMENT_VALUE: {
        const dynamic::DataType& type = type_of(given.type, parameter);
        return dynamic::AnyArgument::value(type, data_of(given, type, parameter));
    }
    case KILN_ARGUMENT_BUFFER:
        return borrowed<kiln_buffer>(given.pointer, borrow, parameter);
    case KILN_ARGUMENT_LOCAL:
        return dynamic::AnyArgument::local(type_of(given.type, parameter), given.bits);
    case KILN_ARGUMENT_IMAGE:
        return borrowed<kiln_image>(given.pointer, borrow, parameter);
    case KILN_ARGUMENT_SAMPLER:
        return sampler_of(given.bits, parameter);
    case KILN_ARGUMENT_NULL:
        return {};
    default:
        reject(parameter,
               "has the kind " + std::to_string(given.kind) + ", which is no kiln_argument_kind");
    }
}

Extent whole_extent_of(std::span<const std::size_t, 3> sizes, std::size_t dimensions,
                       std::string_view parameter) {
    const Extent extent = extent_of(sizes.data(), dimensions, parameter);
    for (const std::size_t unused : sizes.subspan(dimensions)) {
        if (unused != 0) {
            reject(parameter,
                   "has a size beyond its " + std::to_string(dimensions) + " dimensions");
        }
    }
    return extent;
}

} // namespace

Extent optional_extent_of(std::span<const std::size_t, 3> sizes, std::size_t dimensions,
                          std::string_view parameter) {
    const bool is_left_out = (sizes[0] | sizes[1] | sizes[2]) == 0;
    return is_left_out ? Extent() : whole_extent_of(sizes, dimensions, parameter);
}

Range range_of(const kiln_range* range) {
    const kiln_range& given = required(range, "range");
    return {.global = whole_extent_of(given.global, given.dimensions, "range.global"),
            .local = optional_extent_of(given.local, given.dimensions, "range.local"),
            .offset = optional_extent_of(given.offset, given.dimensions, "range.offset"),
            .shared_memory = given.shared_memory};
}

dynamic::Value value_of(kiln_type type, const void* data, std::string_view parameter) {
    return value_of(kiln_arg_value(type, data), parameter);
}

dynamic::Value value_of(const kiln_argument& argument, std::string_view parameter) {
    if (argument.kind != KILN_ARGUMENT_SCALAR && argument.kind != KILN_ARGUMENT_VALUE) {
        reject(parameter,
               "must be a scalar or a value, but has the kind " + std::to_string(argument.kind));
    }
    const dynamic::DataType& type = type_of(argument.type, parameter);
    return {.type = type, .data = data_of(argument, type, parameter)};
}

LaunchArguments::LaunchArguments(const kiln_argument* arguments, std::size_t count) {
    const std::span given = list_of(arguments, count, "arguments");
    Borrow* borrows = short_borrows_.data();
    if (count <= short_length) {
        list_ = std::span(short_list_).first(count);
    } else {
        long_list_.resize(count);
        long_borrows_.resize(count);
        list_ = long_list_;
        borrows = long_borrows_.data();
    }
    for (std::size_t position = 0; position < count; ++position) {
        try {
            list_[position] = argument_of(given[position], borrows[position], "argument");
        } catch (const Failure& failure) {
            // Only now, so that a launch that fits makes no text.
            throw Failure(failure.what() + (" (argument " + std::to_string(position + 1) + " of " +
                                            std::to_string(count) + ")"),
                          failure.status());
        }
    }
}

} // namespace kiln::c
