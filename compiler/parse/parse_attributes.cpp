#include "compiler/parse/parser.hpp"
#include "compiler/preprocess/keywords.hpp"

#include <bit>

namespace clc {

/// Reads any `__attribute__((...))` that stand here, and returns whether there were some.
bool Parser::attributes(Attributes& attributes) {
    bool found = false;
    while (tokens_.accept("__attribute__") || tokens_.accept("__attribute")) {
        tokens_.expect("(");
        tokens_.expect("(");
        while (!tokens_.accept(")")) {
            attribute(attributes);
            tokens_.accept(",");
        }
        tokens_.expect(")");
        found = true;
    }
    return found;
}

/// Reads the punctuator `before`, and then a positive constant.
std::size_t Parser::attribute_argument(std::string_view before) {
    constexpr std::int64_t largest = std::int64_t{1} << 28U;
    tokens_.expect(before);
    const Location where = tokens_.peek().location;
    const std::int64_t value = constant("an attribute's argument");
    if (value <= 0 || value > largest) {
        throw Error(where, "an attribute's argument must be from 1 to " + std::to_string(largest));
    }
    return static_cast<std::size_t>(value);
}

void Parser::attribute(Attributes& attributes) {
    const Token& token = identifier("an attribute");
    const std::string name(plain(token.text));
    const bool has_arguments = tokens_.at("(");
    if (is_one_of(name, {"vector_size", "mode", "address_space", "cleanup", "transparent_union"})) {
        throw Error(token.location, "the attribute '" + name + "' is not supported");
    }
    attributes.packed = attributes.packed || name == "packed";
    attributes.never_inline = attributes.never_inline || name == "noinline";
    attributes.overloadable = attributes.overloadable || name == "overloadable";
    if (name == "aligned") {
        if (!has_arguments) {
            throw Error(token.location, "'aligned' needs a number here: compilers differ on it");
        }
        const std::size_t alignment = attribute_argument("(");
        if (!std::has_single_bit(alignment)) {
            throw Error(token.location, "an alignment must be a power of two");
        }
        attributes.alignment = std::max(attributes.alignment, alignment);
    } else if (name == "reqd_work_group_size") {
        attributes.required_group = {attribute_argument("("), attribute_argument(","),
                                     attribute_argument(",")};
    } else if (name == "ext_vector_type") {
        attributes.vector_width = static_cast<unsigned>(attribute_argument("("));
        if (!is_vector_width(attributes.vector_width)) {
            throw Error(token.location, "a vector has 2, 3, 4, 8 or 16 lanes");
        }
    } else if (name == "opencl_unroll_hint") {
        attributes.unroll = has_arguments ? attribute_argument("(") : 0;
    } else if (has_arguments) {
        // Any other attribute is a hint. Even `endian` changes nothing, since host and device
        // agree.
        tokens_.skip_brackets();
        return;
    }
    if (has_arguments) {
        tokens_.expect(")");
    }
}

} // namespace clc
