#include "piglit/value.hpp"

#include "piglit/description.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <sstream>

namespace piglit {
namespace {

using kiln::TypeKind;

/// Calls `visit` with a zero of the host's type for `kind`.
template <class Visit> auto with_type(TypeKind kind, const Visit& visit) {
    switch (kind) {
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
        return visit(kiln::half{});
    case TypeKind::float32:
        return visit(float{});
    default:
        return visit(double{});
    }
}

std::size_t stored_lanes(const Value& value) { return value.width == 3 ? 4 : value.width; }

/// Takes "uint", "float4" or "char3[16]", and returns the count in brackets, else 1.
std::size_t read_type(const std::string& word, Value& value) {
    const std::size_t digits = std::min(word.find_first_of("0123456789["), word.size());
    const std::size_t bracket = std::min(word.find('['), word.size());
    value.width = digits == bracket ? 1 : std::stoul(word.substr(digits));
    for (auto kind = TypeKind::int8; kind <= TypeKind::float64;
         kind = static_cast<TypeKind>(static_cast<int>(kind) + 1)) {
        if (word.substr(0, digits) == to_string(kind)) {
            value.lane = with_type(kind, [](auto zero) { return kiln::type_of<decltype(zero)>; });
            return bracket == word.size() ? 1 : std::stoul(word.substr(bracket + 1));
        }
    }
    throw std::runtime_error("'" + word + "' is no type");
}

void store_number(const std::string& word, TypeKind kind, std::byte* place) {
    char* end = nullptr;
    with_type(kind, [&]<class T>(T number) {
        if constexpr (std::is_integral_v<T>) {
            number = static_cast<T>(std::strtoull(word.c_str(), &end, 0));
        } else if constexpr (std::is_same_v<T, double>) {
            number = std::strtod(word.c_str(), &end);
        } else {
            number = T(static_cast<float>(std::strtod(word.c_str(), &end)));
        }
        std::memcpy(place, &number, sizeof number);
    });
    if (*end != '\0') {
        throw std::runtime_error("'" + word + "' is no " + to_string(kind));
    }
}

void store_numbers(std::span<const std::string> words, std::size_t count, Value& value) {
    const std::size_t stride = stored_lanes(value) * value.lane.size;
    value.bytes.resize(count * stride);
    if (words.size() == 1 && words.front() == "NULL") {
        value.kind = Value::Kind::null_buffer;
        return;
    }
    const bool repeats = words.size() > 1 && words.front() == "repeat";
    words = words.subspan(repeats ? 1 : 0);
    if (!repeats && words.size() != count * value.width) {
        throw std::runtime_error("an argument has " + std::to_string(words.size()) +
                                 " numbers, not " + std::to_string(count * value.width));
    }
    for (std::size_t at = 0; at < count * value.width; ++at) {
        store_number(
            words[at % words.size()], value.lane.kind,
            &value.bytes[(at / value.width * stride) + (at % value.width * value.lane.size)]);
    }
}

/// The numbers of a floating type that lie between two, counting one end.
template <class T> long double steps_between(T first, T second) {
    const auto position = [](T number) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &number, sizeof number);
        const std::uint64_t sign = std::uint64_t{1} << ((sizeof number * 8) - 1);
        return static_cast<long double>(bits & ~sign) * ((bits & sign) != 0 ? -1 : 1);
    };
    return std::abs(position(first) - position(second));
}

template <class T> long double widened(T number) {
    if constexpr (std::is_same_v<T, kiln::half>) {
        return static_cast<float>(number);
    } else {
        return static_cast<long double>(number);
    }
}

template <class T> bool is_near(T expected, T actual, const Value& rule) {
    const long double wanted = widened(expected);
    const long double got = widened(actual);
    if (!std::isfinite(wanted) || !std::isfinite(got)) {
        return wanted == got || (std::isnan(wanted) && std::isnan(got));
    }
    const bool counts_steps = rule.tolerance_is_ulp && !std::is_integral_v<T>;
    return (counts_steps ? steps_between(expected, actual) : std::abs(wanted - got)) <=
           rule.tolerance;
}

} // namespace

Value read_value(const std::string& line) {
    std::vector<std::string> words = words_of(line);
    Value value{.index = std::stoul(words.at(0))};
    const auto tolerance = std::ranges::find(words, "tolerance");
    if (tolerance != words.end()) {
        value.tolerance =
            std::stod(words.at(static_cast<std::size_t>(tolerance - words.begin()) + 1));
        value.tolerance_is_ulp = words.back() == "ulp";
        words.erase(tolerance, words.end());
    }
    const std::string kind = words.at(1);
    if (kind == "image" || kind == "sampler") {
        value.kind = kind == "image" ? Value::Kind::image : Value::Kind::sampler;
        while (words.size() > 3 && words.end()[-2].find('_') != std::string::npos) {
            value.properties[words.end()[-2]] = words.back();
            words.resize(words.size() - 2);
        }
    } else if (kind == "buffer") {
        value.kind = Value::Kind::buffer;
    }
    if (value.kind != Value::Kind::sampler) {
        const std::size_t type = value.kind == Value::Kind::plain ? 1 : 2;
        std::size_t count = read_type(words.at(type), value);
        if (value.kind == Value::Kind::image) {
            count = std::stoul(value.properties.at("image_width")) *
                    std::stoul(value.properties.at("image_height"));
        }
        store_numbers(std::span(words).subspan(type + 1), count, value);
    }
    return value;
}

std::string first_difference(const Value& expected, std::span<const std::byte> actual) {
    if (actual.size() < expected.bytes.size()) {
        return "the result is too short";
    }
    return with_type(expected.lane.kind, [&]<class T>(T wanted) -> std::string {
        for (std::size_t lane = 0; lane < expected.bytes.size() / sizeof(T); ++lane) {
            T got{};
            std::memcpy(static_cast<void*>(&wanted), &expected.bytes[lane * sizeof(T)], sizeof(T));
            std::memcpy(static_cast<void*>(&got), &actual[lane * sizeof(T)], sizeof(T));
            if (lane % stored_lanes(expected) < expected.width && !is_near(wanted, got, expected)) {
                std::ostringstream text;
                text.precision(std::is_same_v<T, float> ? 9 : 20);
                text << "number " << lane << " of argument " << expected.index << " is "
                     << widened(got) << ", not " << widened(wanted);
                return text.str();
            }
        }
        return {};
    });
}

} // namespace piglit
