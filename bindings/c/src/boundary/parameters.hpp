// Checks the pointers and plain numbers that C passes. Each function throws Failure with the
// parameter's name.
#pragma once

#include "boundary/failure.hpp"

#include <kiln/range.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace kiln::c {

/// Throws Failure: "'parameter' `problem`".
[[noreturn]] void reject(std::string_view parameter, const std::string& problem);

/// What a pointer points to.
template <class T> T& required(T* pointer, std::string_view parameter) {
    if (pointer == nullptr) {
        reject(parameter, "is null");
    }
    return *pointer;
}

/// Clears a result. A function does that first, so that a failure leaves NULL or 0.
template <class T> void output(T* result, std::string_view parameter) {
    required(result, parameter) = T{};
}

inline std::string text_of(const char* text, std::string_view parameter) {
    return &required(text, parameter);
}

/// The path that some UTF-8 names.
std::filesystem::path path_of(const char* text, std::string_view parameter);
/// A path as UTF-8.
std::string text_of(const std::filesystem::path& path);

/// The size of `count` elements, if an object can have it.
std::size_t size_in_bytes(std::size_t count, std::size_t element_size, std::string_view parameter);
/// The same for the elements at `data`, which may only be null if there are none.
std::size_t size_in_bytes(const void* data, std::size_t count, std::size_t element_size,
                          std::string_view parameter);

/// Refuses a null list with elements, and a count that no list has, such as a negative one.
void check_list(const void* items, std::size_t count, std::string_view parameter);

/// A list of handles, arguments or the like.
template <class T> std::span<T> list_of(T* items, std::size_t count, std::string_view parameter) {
    check_list(static_cast<const void*>(items), count, parameter);
    return {items, count};
}

/// The enumerator with that number, of an enum whose numbers run from 0 to `last`.
template <class Enum> Enum choice_of(std::int64_t value, Enum last, std::string_view parameter) {
    if (value < 0 || value > static_cast<std::int64_t>(last)) {
        reject(parameter, "is " + std::to_string(value) + ", which is none of its constants");
    }
    return static_cast<Enum>(value);
}

/// One to three sizes.
Extent extent_of(const std::size_t* sizes, std::size_t dimensions, std::string_view parameter);

/// Refuses a `struct_size` that isn't the one of this release, which is the first.
void check_struct_size(std::size_t given, std::size_t known, std::string_view parameter);

} // namespace kiln::c
