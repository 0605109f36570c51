#include "backend_kit/cuda_cpp/type_probe.hpp"

#include "base/libraries/demangle.hpp"
#include "base/text/numbers.hpp"
#include "base/text/words.hpp"

#include <array>

namespace kiln::kit {
namespace {

/// The arguments of "name<a, b<c, d> >".
std::vector<std::string_view> template_arguments(std::string_view text) {
    std::vector<std::string_view> arguments;
    int depth = 0;
    std::size_t start = text.find('<') + 1;
    for (std::size_t at = start; at != 0 && at < text.size() && depth >= 0; ++at) {
        const char c = text[at];
        depth += static_cast<int>(c == '<' || c == '(') - static_cast<int>(c == '>' || c == ')');
        const bool ends_argument = (c == ',' && depth == 0) || depth < 0;
        if (ends_argument && !base::trim(text.substr(start, at - start)).empty()) {
            arguments.push_back(base::trim(text.substr(start, at - start)));
            start = at + 1;
        }
    }
    return arguments;
}

struct Named {
    std::string_view name;
    TypeKind kind;
};

constexpr std::array<Named, 16> scalars{{{"void", TypeKind::none},
                                         {"bool", TypeKind::boolean},
                                         {"char", TypeKind::int8},
                                         {"signed char", TypeKind::int8},
                                         {"unsigned char", TypeKind::uint8},
                                         {"short", TypeKind::int16},
                                         {"unsigned short", TypeKind::uint16},
                                         {"int", TypeKind::int32},
                                         {"unsigned int", TypeKind::uint32},
                                         {"long", TypeKind::int64},
                                         {"unsigned long", TypeKind::uint64},
                                         {"long long", TypeKind::int64},
                                         {"unsigned long long", TypeKind::uint64},
                                         {"__half", TypeKind::float16},
                                         {"float", TypeKind::float32},
                                         {"double", TypeKind::float64}}};

constexpr std::array<Named, 13> vector_stems{{{"char", TypeKind::int8},
                                              {"uchar", TypeKind::uint8},
                                              {"short", TypeKind::int16},
                                              {"ushort", TypeKind::uint16},
                                              {"int", TypeKind::int32},
                                              {"uint", TypeKind::uint32},
                                              {"long", TypeKind::int64},
                                              {"ulong", TypeKind::uint64},
                                              {"longlong", TypeKind::int64},
                                              {"ulonglong", TypeKind::uint64},
                                              {"__half", TypeKind::float16},
                                              {"float", TypeKind::float32},
                                              {"double", TypeKind::float64}}};

/// Where `long` has 32 bits, as on Windows, only its size tells.
TypeKind with_size(TypeKind kind, std::uint32_t size) {
    const bool is_wide = kind == TypeKind::int64 || kind == TypeKind::uint64;
    return is_wide ? integer_kind(size, /*is_signed=*/kind == TypeKind::int64) : kind;
}

Type layout_of(std::string_view name, std::uint32_t size) {
    if (const auto scalar = std::ranges::find(scalars, name, &Named::name);
        scalar != scalars.end()) {
        return {with_size(scalar->kind, size), 1, size};
    }
    if (size == 0 || name.ends_with('*')) {
        return {TypeKind::unknown, 1, size};
    }
    // CUDA 13 has vectors with their alignment in their name, such as double4_32a.
    if (!base::take_suffix(name, "_16a")) {
        base::take_suffix(name, "_32a");
    }
    // CUDA's three-wide vectors aren't padded as OpenCL's are, so they count as structs.
    const auto stem =
        std::ranges::find(vector_stems, name.substr(0, name.size() - 1), &Named::name);
    if (stem != vector_stems.end() && (name.ends_with('2') || name.ends_with('4'))) {
        const auto lanes = static_cast<std::uint8_t>(name.back() - '0');
        return {with_size(stem->kind, size / lanes), lanes, size};
    }
    return {TypeKind::structure, 1, size};
}

/// "const float*" for the demangler's "float const*".
std::string usual_spelling(std::string_view type) {
    constexpr std::string_view suffix = " const*";
    if (type.ends_with(suffix) && type.find('*') == type.size() - 1) {
        return "const " + std::string(type.substr(0, type.size() - suffix.size())) + '*';
    }
    return std::string(type);
}

/// Reads "kiln_probe_parameter<Declared, Element, Size, Alignment, Pointer, Const>".
Parameter read_parameter(std::string_view text) {
    std::vector<std::string_view> fields = template_arguments(text);
    if (fields.size() != 6) {
        return {.type = "unknown"};
    }
    const auto number = [&](std::size_t index) {
        return static_cast<std::uint32_t>(base::take_number(fields[index]).value_or(0));
    };
    const bool is_pointer = fields[4] == "true";
    return {.type = usual_spelling(fields[0]),
            .kind = is_pointer ? ParameterKind::buffer : ParameterKind::value,
            .element = layout_of(fields[1], number(2)),
            .alignment = number(3),
            .read_only = fields[5] == "true"};
}

} // namespace

std::string_view probe_prelude() {
    return
#include "type_probe.cuh.inc"
        ;
}

std::string probe_expression(std::string_view address) {
    return "&kiln_probe_anchor<kiln_probe_of<decltype(" + std::string(address) + ")>::kiln_type>";
}

std::vector<Parameter> read_probe(const std::string& symbol) {
    const std::string text = base::demangle(symbol);
    std::vector<Parameter> parameters;
    for (const std::string_view list : template_arguments(text)) {
        for (const std::string_view parameter : template_arguments(list)) {
            parameters.push_back(read_parameter(parameter));
        }
    }
    return parameters;
}

} // namespace kiln::kit
