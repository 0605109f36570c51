// Reads the definitions of structs, unions and enums.
#include "compiler/analysis/constants.hpp"
#include "compiler/parse/parser.hpp"

#include <algorithm>
#include <utility>

namespace clc {
namespace {

bool is_negative(Node value) {
    return is_signed(value->type->scalar) && static_cast<std::int64_t>(value->integer) < 0;
}

bool fits_in(Scalar scalar, Node value) {
    const bool reads_negative = is_signed(scalar) && static_cast<std::int64_t>(value->integer) < 0;
    return wrap_to(scalar, value->integer) == value->integer &&
           reads_negative == is_negative(value);
}

/// The smallest integer of at least `size` bytes that holds all the values. As with clang and GCC,
/// it is unsigned unless one is negative.
Scalar integer_for(const std::vector<Node>& values, std::size_t size) {
    const bool has_negative = std::ranges::any_of(values, is_negative);
    const auto fits = [&](Node value) {
        return fits_in(integer_of_size(size, has_negative), value);
    };
    while (size < 8 && !std::ranges::all_of(values, fits)) {
        size *= 2;
    }
    return integer_of_size(size, has_negative);
}

} // namespace

std::string Parser::tag_name() {
    return tokens_.at("{") || tokens_.at(":") ? "" : identifier("a tag or '{'").text;
}

const Type* Parser::record_specifier() {
    const bool is_union = tokens_.take().text == "union";
    Attributes own;
    attributes(own);
    const std::string tag = tag_name();
    // `struct S {` and `struct S;` declare S in this scope, even if an outer one has that tag.
    const bool declares = tokens_.at("{") || tokens_.at(";");
    const Type* type = declares && !scopes_.tags().contains(tag) ? nullptr : scopes_.find_tag(tag);
    if (type == nullptr) {
        type = types_.new_record(tag, is_union);
        if (!tag.empty()) {
            scopes_.tags()[tag] = type;
        }
    }
    Record* const record = type->record;
    if (record == nullptr || record->is_union != is_union ||
        (tokens_.at("{") && record->complete)) {
        tokens_.fail("'" + tag + "' is already defined");
    }
    if (tokens_.at("{")) {
        const std::size_t packing = tokens_.packing();
        record->location = tokens_.peek().location;
        std::vector<Field> fields = record_fields();
        attributes(own);
        if (record->complete) {
            tokens_.fail("'" + tag + "' is defined inside itself");
        }
        for (Field& field : fields) {
            field.packed = field.packed || own.packed;
        }
        record->fields = std::move(fields);
        record->lay_out(packing, own.alignment);
        record->at_program_scope = scopes_.at_program_scope();
        record->is_transparent = own.transparent;
        Linker::check_definition(*record, tokens_.peek().location);
        unit_.records.push_back(record);
    }
    return type;
}

std::vector<Field> Parser::record_fields() {
    tokens_.expect("{");
    std::vector<Field> fields;
    while (!tokens_.accept("}")) {
        if (tokens_.accept(";")) {
            continue;
        }
        if (tokens_.at("_Static_assert")) {
            static_assertion();
            continue;
        }
        const Specifiers shared = specifiers();
        if (tokens_.at(";") && shared.type->is(Type::Kind::record) &&
            shared.type->record->name.empty()) {
            fields.push_back({"", shared.type});
        }
        while (!tokens_.accept(";")) {
            const Declarator field = declarator(shared);
            if (tokens_.at(":")) {
                tokens_.fail("OpenCL C has no bit-fields");
            }
            const bool is_flexible =
                field.type->is(Type::Kind::array) && tokens_.peek(1).text == "}";
            if (field.name.empty() || !(size_of(field.type) || is_flexible)) {
                throw Error(field.location, "a field needs a name and a complete type");
            }
            fields.push_back(
                {field.name, field.type, field.attributes.packed, field.attributes.alignment});
            if (!tokens_.at(";")) {
                tokens_.expect(",");
            }
        }
    }
    return fields;
}

QualifiedType Parser::enum_specifier() {
    tokens_.expect("enum");
    Attributes own;
    attributes(own);
    const std::string tag = tag_name();
    const Type* fixed = nullptr;
    if (tokens_.at(":") && starts_type(tokens_.peek(1))) {
        tokens_.take();
        fixed = specifiers().type.type;
        if (!fixed->is_scalar() || !fixed->is_integer()) {
            tokens_.fail("an enum's type must be an integer");
        }
    }
    if (!tokens_.accept("{")) {
        const Type* const known = scopes_.find_tag(tag);
        if (known == nullptr || !known->is_scalar()) {
            tokens_.fail("enum '" + tag + "' is not defined");
        }
        Enumeration* const enumeration = scopes_.find_enumeration(tag);
        return {.type = known, .alignment = enumeration->alignment, .enumeration = enumeration};
    }
    Enumeration& enumeration =
        unit_.enumerations.emplace_back(Enumeration{tag, scopes_.at_program_scope()});
    enumeration.location = tokens_.peek().location;
    const std::vector<Node> values = enumerators(enumeration);
    attributes(own);
    enumeration.type =
        fixed != nullptr ? fixed : types_.number(integer_for(values, own.packed ? 1 : 4));
    enumeration.alignment = own.alignment;
    // An enumerator that is no int has the type of its enum from here on.
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Node value = values[index];
        if (!fits_in(enumeration.type->scalar, value)) {
            throw Error(value->location,
                        "this enumerator doesn't fit in " + quoted({enumeration.type}));
        }
        if (fixed != nullptr || value->type->scalar != Scalar::int32) {
            scopes_.symbols()[enumeration.enumerators[index].first].enumerator =
                typing_.integer(value->location, enumeration.type->scalar, value->integer);
        }
    }
    if (!tag.empty()) {
        scopes_.add_enumeration(tag, enumeration);
    }
    return {.type = enumeration.type, .alignment = own.alignment, .enumeration = &enumeration};
}

/// Reads and declares the enumerators, up to the closing brace, and returns their values.
std::vector<Node> Parser::enumerators(Enumeration& enumeration) {
    std::vector<Node> values;
    while (!tokens_.accept("}")) {
        const Token& name = identifier("an enumerator");
        Attributes ignored;
        attributes(ignored);
        Node value = typing_.integer(name.location, Scalar::int32, 0);
        if (tokens_.accept("=")) {
            const Node written = conditional();
            const std::optional<std::uint64_t> number = integer_constant(*written);
            if (!number) {
                throw Error(written->location, "an enumerator must be an integer constant");
            }
            value = typing_.integer(name.location, written->type->scalar, *number);
        } else if (!values.empty()) {
            value = typing_.integer(name.location,
                                    is_negative(values.back()) ? Scalar::int64 : Scalar::uint64,
                                    values.back()->integer + 1);
        }
        const Scalar scalar =
            fits_in(Scalar::int32, value) ? Scalar::int32 : integer_for({value}, 4);
        values.push_back(typing_.integer(name.location, scalar, value->integer));
        enumeration.enumerators.emplace_back(name.text, static_cast<std::int64_t>(value->integer));
        declare(name.text, name.location, {.enumerator = values.back()});
        if (!tokens_.at("}")) {
            tokens_.expect(",");
        }
    }
    return values;
}

} // namespace clc
