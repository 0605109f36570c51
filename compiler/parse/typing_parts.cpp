// Types the parts of a value: an array's elements, a record's fields and a vector's lanes.
#include "compiler/parse/typing.hpp"

#include <cctype>

namespace clc {
namespace {

/// The lanes of `.lo`, `.hi`, `.even` or `.odd`.
std::vector<unsigned> half_of_lanes(std::string_view name, unsigned width) {
    // Three lanes count as four here.
    const unsigned count = (width + 1) / 2;
    std::vector<unsigned> lanes;
    for (unsigned lane = 0; lane < count; ++lane) {
        if (name == "lo" || name == "hi") {
            lanes.push_back(lane + (name == "hi" ? count : 0));
        } else {
            lanes.push_back((lane * 2) + (name == "odd" ? 1 : 0));
        }
    }
    return lanes;
}

/// The lanes that a swizzle such as "xy", "s01" or "hi" selects; empty if the vector has no such
/// lanes.
std::vector<unsigned> lanes_named(std::string_view name, unsigned width) {
    if (name == "lo" || name == "hi" || name == "even" || name == "odd") {
        return half_of_lanes(name, width);
    }
    const bool is_numbered = name.starts_with('s') || name.starts_with('S');
    std::string_view alphabet = "0123456789abcdef";
    if (!is_numbered) {
        alphabet = name.find_first_of("rgba") == 0 ? "rgba" : "xyzw";
    }
    std::vector<unsigned> lanes;
    for (const char letter : name.substr(is_numbered ? 1 : 0)) {
        const int plain = is_numbered ? std::tolower(static_cast<unsigned char>(letter)) : letter;
        const std::size_t lane = alphabet.find(static_cast<char>(plain));
        if (lane >= width) {
            return {};
        }
        lanes.push_back(static_cast<unsigned>(lane));
    }
    return is_vector_width(lanes.size()) || lanes.size() == 1 ? lanes : std::vector<unsigned>();
}

} // namespace

std::vector<const Field*> find_field(const Record& record, std::string_view name) {
    for (const Field& field : record.fields) {
        std::vector<const Field*> path;
        if (field.name.empty()) {
            path = find_field(*field.type->record, name);
        }
        if (field.name == name || !path.empty()) {
            path.insert(path.begin(), &field);
            return path;
        }
    }
    return {};
}

Node Typing::index(Location where, Node base, Node position) {
    // C allows `i[a]` for `a[i]`.
    if (base->type->is_scalar()) {
        std::swap(base, position);
        if (base->type->is_vector()) {
            tolerate(where, "the index stands before the vector", "swap them");
        }
    }
    position = promote(position);
    if (!position->type->is_scalar() || !position->type->is_integer()) {
        throw Error(where, "an index must be an integer, but this is " + quoted(position->type));
    }
    Expression result{Expression::Kind::index, base->type, where, {base, position}};
    if (base->type->is_vector()) {
        result.type.type = types_.number(base->type->scalar);
        result.is_lvalue = base->is_lvalue && base->lanes.empty();
        return add(std::move(result));
    }
    result.operands[0] = base = value_of(base);
    if (!base->type->is(Type::Kind::pointer) || !size_of(base->type->element)) {
        throw Error(where, quoted(base->type) + " can't be indexed");
    }
    result.type = base->type->element;
    result.is_lvalue = true;
    return add(std::move(result));
}

Node Typing::member(const Token& name, Node base) {
    if (base->type->is_vector()) {
        return swizzle(name, base);
    }
    const std::vector<const Field*> path = base->type->is(Type::Kind::record)
                                               ? find_field(*base->type->record, name.text)
                                               : std::vector<const Field*>();
    if (path.empty()) {
        throw Error(name.location,
                    quoted({base->type.type}) + " has no member '" + name.text + "'");
    }
    for (const Field* const field : path) {
        base = add({.kind = Expression::Kind::member,
                    .type = types_.qualify(field->type, base->type),
                    .location = name.location,
                    .operands = {base},
                    .field = field,
                    .is_lvalue = base->is_lvalue});
    }
    return base;
}

Node Typing::swizzle(const Token& name, Node base) {
    std::vector<unsigned> lanes = lanes_named(name.text, base->type->width);
    if (lanes.empty()) {
        throw Error(name.location, quoted({base->type.type}) + " has no lanes '" + name.text + "'");
    }
    // A swizzle of a swizzle becomes one: `v.zyx.xy` is `v.zy`.
    if (base->is(Expression::Kind::swizzle)) {
        for (unsigned& lane : lanes) {
            // The fourth lane of three has no value, and no place of its own.
            if (lane == base->lanes.size()) {
                throw Error(name.location,
                            "'" + name.text + "' of three chosen lanes is not supported");
            }
            lane = base->lanes[lane];
        }
        base = base->operands[0];
    }
    QualifiedType type = base->type;
    type.type = types_.number(type->scalar, static_cast<unsigned>(lanes.size()));
    return add({.kind = Expression::Kind::swizzle,
                .type = type,
                .location = name.location,
                .operands = {base},
                .lanes = std::move(lanes),
                .is_lvalue = base->is_lvalue});
}

Node Typing::vector(Location where, const Type* type, const Nodes& parts) {
    if (parts.size() == 1 && parts.front()->type->is_scalar()) {
        // Unlike a cast, this converts to the lanes' type first, so `(int4)(true)` is all 1.
        return cast(where, convert(parts.front(), {types_.number(type->scalar)}), {type});
    }
    Expression result{Expression::Kind::vector, {type}, where};
    unsigned count = 0;
    for (const Node part : parts) {
        const unsigned width = part->type->is_vector() ? part->type->width : 1;
        result.operands.push_back(convert(part, {types_.number(type->scalar, width)}));
        count += width;
    }
    if (count != type->width) {
        throw Error(where, quoted({type}) + " takes " + std::to_string(type->width) +
                               " values, but got " + std::to_string(count));
    }
    return add(std::move(result));
}

} // namespace clc
