// Reads the definitions of structs, unions and enums.
#include "compiler/parse/parser.hpp"

#include <algorithm>
#include <utility>

namespace clc {

std::string Parser::tag_name() { return tokens_.at("{") ? "" : identifier("a tag or '{'").text; }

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
    if (!tokens_.accept("{")) {
        const Type* const known = scopes_.find_tag(tag);
        if (known == nullptr || !known->is_scalar()) {
            tokens_.fail("enum '" + tag + "' is not defined");
        }
        return {.type = known, .enumeration = scopes_.find_enumeration(tag)};
    }
    Enumeration& enumeration =
        unit_.enumerations.emplace_back(Enumeration{tag, scopes_.at_program_scope()});
    std::int64_t lowest = 0;
    std::int64_t highest = 0;
    for (std::int64_t value = 0; !tokens_.accept("}"); ++value) {
        const Token& name = identifier("an enumerator");
        value = tokens_.accept("=") ? constant("an enumerator") : value;
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
        if (!std::in_range<std::int32_t>(lowest) ||
            highest > (lowest < 0 ? INT32_MAX : UINT32_MAX)) {
            throw Error(name.location, "an enumerator must fit in 32 bits");
        }
        enumeration.enumerators.emplace_back(name.text, value);
        const Scalar scalar = value > INT32_MAX ? Scalar::uint32 : Scalar::int32;
        declare(name.text, name.location,
                {.enumerator =
                     typing_.integer(name.location, scalar, static_cast<std::uint64_t>(value))});
        if (!tokens_.at("}")) {
            tokens_.expect(",");
        }
    }
    attributes(own);
    if (own.packed || own.alignment != 0) {
        tokens_.fail("a packed or aligned enum is not supported");
    }
    // As with clang and GCC, it is unsigned unless an enumerator is negative.
    const Type* const type = types_.number(lowest < 0 ? Scalar::int32 : Scalar::uint32);
    enumeration.type = type;
    if (!tag.empty()) {
        scopes_.add_enumeration(tag, enumeration);
    }
    return {.type = type, .enumeration = &enumeration};
}

} // namespace clc
