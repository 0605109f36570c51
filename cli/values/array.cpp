#include "cli/values/array.hpp"

#include "base/text/words.hpp"
#include "cli/usage_error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <optional>
#include <utility>

namespace kiln::cli {
namespace {

template <class T> std::optional<T> parse_scalar(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    T value{};
    std::from_chars_result result{};
    if constexpr (std::is_floating_point_v<T>) {
        if (!text.ends_with("inf")) {
            base::take_suffix(text, "f");
        }
        result = std::from_chars(text.data(), text.data() + text.size(), value);
    } else {
        const bool is_hex = text.starts_with("0x") && !text.starts_with("0x-");
        result = std::from_chars(text.data() + (is_hex ? 2 : 0), text.data() + text.size(), value,
                                 is_hex ? 16 : 10);
    }
    return result.ec == std::errc() && result.ptr == text.data() + text.size()
               ? std::optional(value)
               : std::nullopt;
}

template <> std::optional<bool> parse_scalar<bool>(std::string_view text) {
    const bool value = text == "true" || text == "1";
    return value || text == "false" || text == "0" ? std::optional(value) : std::nullopt;
}

template <> std::optional<half> parse_scalar<half>(std::string_view text) {
    const std::optional<double> wide = parse_scalar<double>(text);
    if (!wide || std::isinf(half(*wide)) != std::isinf(*wide)) {
        return std::nullopt;
    }
    return half(*wide);
}

template <class T> std::string format_scalar(T value) { return fmt::format("{}", +value); }

/// With the fewest digits that read back as the same half.
template <> std::string format_scalar<half>(half value) {
    constexpr int enough_digits = 5;
    const double exact = value;
    for (int digits = 1; digits <= enough_digits; ++digits) {
        const double rounded =
            parse_scalar<double>(fmt::format("{:.{}g}", exact, digits)).value_or(exact);
        if (half(rounded).bits() == value.bits()) {
            return fmt::format("{}", rounded);
        }
    }
    return fmt::format("{}", exact);
}

/// How to read and write one kind of scalar.
struct Codec {
    TypeKind kind;
    std::size_t size;
    bool (*parse)(std::string_view text, std::byte* to);
    std::string (*format)(const std::byte* from);
};

/// `Stored` is the type that the bytes are printed as. A kernel may leave any byte in a bool.
template <class T, class Stored = T> constexpr Codec make_codec() {
    return {type_of<T>.kind, sizeof(T),
            [](std::string_view text, std::byte* to) {
                const std::optional<T> value = parse_scalar<T>(text);
                if (value) {
                    std::memcpy(to, &*value, sizeof(T));
                }
                return value.has_value();
            },
            [](const std::byte* from) {
                Stored value{};
                std::memcpy(&value, from, sizeof value);
                return format_scalar(value);
            }};
}

constexpr std::array codecs{make_codec<bool, std::uint8_t>(),
                            make_codec<std::int8_t>(),
                            make_codec<std::uint8_t>(),
                            make_codec<std::int16_t>(),
                            make_codec<std::uint16_t>(),
                            make_codec<std::int32_t>(),
                            make_codec<std::uint32_t>(),
                            make_codec<std::int64_t>(),
                            make_codec<std::uint64_t>(),
                            make_codec<half>(),
                            make_codec<float>(),
                            make_codec<double>()};

const Codec& codec_of(TypeKind kind) {
    return codecs.at(
        static_cast<std::size_t>(std::ranges::find(codecs, kind, &Codec::kind) - codecs.begin()));
}

/// The values of a list, in which brackets may nest, and commas or blanks separate.
std::vector<std::string_view> split_list(std::string_view text) {
    constexpr std::string_view separators = "[], \t\r\n";
    std::vector<std::string_view> values;
    int depth = 0;
    bool after_value = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t end = std::min(text.find_first_of(separators, at), text.size());
        if (end > at) {
            values.push_back(text.substr(at, end - at));
            after_value = true;
            at = end - 1;
        } else if (text[at] == ',' && !std::exchange(after_value, false)) {
            throw UsageError("a value is missing before a comma");
        }
        depth += static_cast<int>(text[at] == '[') - static_cast<int>(text[at] == ']');
        if (depth <= 0 && at + 1 < text.size()) {
            throw UsageError("something follows the list's closing bracket");
        }
    }
    if (depth != 0) {
        throw UsageError("the list has no closing bracket; quote it if it has spaces");
    }
    return values;
}

} // namespace

std::size_t Array::scalar_count() const { return bytes.size() / scalar_size(kind); }

Array parse_array(std::string_view text, TypeKind kind) {
    const std::vector<std::string_view> values =
        text.starts_with('[') ? split_list(text) : std::vector{text};
    const Codec& codec = codec_of(kind);
    Array array{.kind = kind,
                .shape = {values.size()},
                .bytes = std::vector<std::byte>(values.size() * codec.size)};
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (!codec.parse(values[index], &array.bytes[index * codec.size])) {
            throw UsageError(fmt::format("'{}' is not a value that {} can hold", values[index],
                                         to_string(kind)));
        }
    }
    return array;
}

std::string format_array(const Array& array) {
    const Codec& codec = codec_of(array.kind);
    std::string text;
    for (std::size_t at = 0; at < array.bytes.size(); at += codec.size) {
        text += at == 0 ? "" : " ";
        text += codec.format(&array.bytes[at]);
    }
    return text;
}

} // namespace kiln::cli
