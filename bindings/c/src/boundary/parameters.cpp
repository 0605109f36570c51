#include "boundary/parameters.hpp"

#include <limits>

namespace kiln::c {

void reject(std::string_view parameter, const std::string& problem) {
    throw Failure("'" + std::string(parameter) + "' " + problem);
}

std::filesystem::path path_of(const char* text, std::string_view parameter) {
    const std::string bytes = text_of(text, parameter);
    return std::u8string(bytes.begin(), bytes.end());
}

std::string text_of(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::size_t size_in_bytes(std::size_t count, std::size_t element_size, std::string_view parameter) {
    constexpr std::size_t largest_object = std::numeric_limits<std::ptrdiff_t>::max();
    if (count > largest_object / element_size) {
        reject(parameter, "can't have " + std::to_string(count) + " elements");
    }
    return count * element_size;
}

std::size_t size_in_bytes(const void* data, std::size_t count, std::size_t element_size,
                          std::string_view parameter) {
    if (data == nullptr && count != 0) {
        reject(parameter, "is null");
    }
    return size_in_bytes(count, element_size, parameter);
}

void check_list(const void* items, std::size_t count, std::string_view parameter) {
    constexpr std::size_t longest_list = std::size_t{1} << 20U;
    if (items == nullptr && count != 0) {
        reject(parameter, "is null");
    }
    if (count > longest_list) {
        reject(parameter, "can't have " + std::to_string(count) + " elements; the most is " +
                              std::to_string(longest_list));
    }
}

Extent extent_of(const std::size_t* sizes, std::size_t dimensions, std::string_view parameter) {
    required(sizes, parameter);
    // As signed numbers, so that C++ names a negative one that C has converted.
    const auto size = [&](std::size_t index) { return static_cast<std::int64_t>(sizes[index]); };
    switch (dimensions) {
    case 1:
        return {size(0)};
    case 2:
        return {size(0), size(1)};
    case 3:
        return {size(0), size(1), size(2)};
    default:
        reject(parameter, "must have 1, 2 or 3 dimensions, but has " + std::to_string(dimensions));
    }
}

void check_struct_size(std::size_t given, std::size_t known, std::string_view parameter) {
    if (given != known) {
        reject(parameter, "has the size " + std::to_string(given) + ", not " +
                              std::to_string(known) +
                              ": it was not initialised, or is of a later release");
    }
}

} // namespace kiln::c
