// Converts a scalar argument to its parameter's type, such as the literal 2 for a `float`.
#include "launch/number.hpp"

#include <fmt/core.h>

#include <cstring>
#include <utility>
#include <variant>

namespace kiln::detail {
namespace {

using Number = std::variant<std::monostate, std::int64_t, std::uint64_t, double>;

template <class T> T load(const void* data) {
    T value;
    std::memcpy(&value, data, sizeof value);
    return value;
}

template <class T> bool store(T value, ScalarSlot& slot) {
    std::memcpy(slot.bytes.data(), &value, sizeof value);
    return true;
}

/// Calls `visit` with a value of the C++ type for `kind`; with a monostate if it is no number.
template <class Visit> auto with_type(TypeKind kind, const Visit& visit) {
    switch (kind) {
    case TypeKind::boolean:
        return visit(bool{});
    case TypeKind::int8:
        return visit(std::int8_t{});
    case TypeKind::uint8:
        return visit(std::uint8_t{});
    case TypeKind::int16:
        return visit(std::int16_t{});
    case TypeKind::uint16:
        return visit(std::uint16_t{});
    case TypeKind::int32:
        return visit(std::int32_t{});
    case TypeKind::uint32:
        return visit(std::uint32_t{});
    case TypeKind::int64:
        return visit(std::int64_t{});
    case TypeKind::uint64:
        return visit(std::uint64_t{});
    case TypeKind::float16:
        return visit(half{});
    case TypeKind::float32:
        return visit(float{});
    case TypeKind::float64:
        return visit(double{});
    default:
        return visit(std::monostate{});
    }
}

Number read_number(const ArgumentView& argument) {
    if (argument.kind == ArgumentKind::long_double) {
        return static_cast<double>(load<long double>(argument.data));
    }
    if (argument.kind != ArgumentKind::value || argument.type.width != 1) {
        return {};
    }
    return with_type(argument.type.kind, [&]<class T>(T) -> Number {
        if constexpr (std::is_floating_point_v<T>) {
            return static_cast<double>(load<T>(argument.data));
        } else if constexpr (std::is_signed_v<T>) {
            return static_cast<std::int64_t>(load<T>(argument.data));
        } else if constexpr (std::is_unsigned_v<T>) {
            return static_cast<std::uint64_t>(load<T>(argument.data));
        } else {
            // A half is storage, and only fits a half.
            return {};
        }
    });
}

template <class To, class From> bool convert(From value, ScalarSlot& slot) {
    constexpr bool to_floating = std::is_floating_point_v<To> || std::is_same_v<To, half>;
    if constexpr (std::is_floating_point_v<From> && to_floating) {
        return store(static_cast<To>(value), slot);
    } else if constexpr (std::is_integral_v<From> && to_floating) {
        // An integer must survive the way there and back.
        const auto rounded = static_cast<To>(static_cast<double>(value));
        const auto back = static_cast<double>(rounded);
        const bool in_range = back >= -0x1p63 && back < (std::is_signed_v<From> ? 0x1p63 : 0x1p64);
        return in_range && static_cast<From>(back) == value && store(rounded, slot);
    } else if constexpr (std::is_integral_v<From> && std::is_same_v<To, bool>) {
        return (value == 0 || value == 1) && store(value == 1, slot);
    } else if constexpr (std::is_integral_v<From> && std::is_integral_v<To>) {
        return std::in_range<To>(value) && store(static_cast<To>(value), slot);
    } else {
        return false;
    }
}

} // namespace

bool convert_number(const ArgumentView& from, TypeKind to, ScalarSlot& slot) {
    return std::visit(
        [&](auto value) {
            return with_type(to, [&]<class To>(To) { return convert<To>(value, slot); });
        },
        read_number(from));
}

std::string number_text(const ArgumentView& argument) {
    return std::visit(
        [&]<class T>(T value) {
            if constexpr (std::is_arithmetic_v<T>) {
                const bool single = argument.type.kind == TypeKind::float32;
                return single ? fmt::format("{}", static_cast<float>(value))
                              : fmt::format("{}", value);
            } else {
                return std::string();
            }
        },
        read_number(argument));
}

} // namespace kiln::detail
