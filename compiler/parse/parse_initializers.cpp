// Reads initialisers. C lets them leave out inner braces, and jump around with designators. The
// tree has neither: each array or record is a list with one "slot" per element or field, which is
// null where no value was given. A stack of cursors, one for each open list, tracks the position.
//
//     int a[2][2] = {1, [1][1] = 4};      becomes      {{1}, {null, 4}}
#include "compiler/analysis/constants.hpp"
#include "compiler/parse/parser.hpp"

namespace clc {
namespace {

bool is_aggregate(const QualifiedType& type) {
    return type->is(Type::Kind::array) || type->is(Type::Kind::record);
}

bool is_string_for(const Expression& value, const QualifiedType& type) {
    return value.is(Expression::Kind::string) && type->is(Type::Kind::array) &&
           type->element->is_scalar() && size_of(type->element) == 1;
}

/// The value of a compound literal or a wide string, if that can stand for an object of `type`.
Node literal_contents(const Expression& value, const QualifiedType& type) {
    const bool is_global = value.is(Expression::Kind::variable) && value.variable->name.empty() &&
                           value.variable->at_program_scope;
    if (!is_global && !value.is(Expression::Kind::temporary)) {
        return nullptr;
    }
    const Type& own = *value.type.type;
    const bool fits = own.is(Type::Kind::array) && type->is(Type::Kind::array)
                          ? is_compatible(*own.element.type, *type->element.type) &&
                                own.length <= type->length.value_or(SIZE_MAX)
                          : is_same(own, *type.type);
    if (!fits) {
        return nullptr;
    }
    return is_global ? value.variable->initializer : value.operands.front();
}

/// How many slots a list may have; no limit for an array whose length the list decides.
std::size_t slot_count(const Expression& list) {
    return list.type->is(Type::Kind::array) ? list.type->length.value_or(SIZE_MAX)
                                            : list.type->record->fields.size();
}

const QualifiedType& slot_type(const Expression& list, std::size_t slot) {
    return list.type->is(Type::Kind::array) ? list.type->element
                                            : list.type->record->fields[slot].type;
}

bool is_union(const Expression& list) {
    return list.type->is(Type::Kind::record) && list.type->record->is_union;
}

std::size_t slot_after(const Expression& list, std::size_t slot) {
    return is_union(list) ? slot_count(list) : slot + 1;
}

} // namespace

/// The value in a slot, for which the list grows if need be. A union's list has only one value, and
/// choosing another field discards it.
Node& Parser::slot_value(Expression& list, std::size_t slot) {
    if (is_union(list)) {
        const Field* const field = &list.type->record->fields[slot];
        list.operands.resize(list.field == field ? 1 : 0);
        list.field = field;
        slot = 0;
    }
    constexpr std::size_t max_slots = std::size_t{1} << 24U;
    const std::size_t added = slot + 1 - std::min(list.operands.size(), slot + 1);
    if (added > max_slots - slots_) {
        tokens_.fail("the initialisers have more than the limit of " + std::to_string(max_slots) +
                     " elements");
    }
    slots_ += added;
    list.operands.resize(std::max(list.operands.size(), slot + 1));
    return list.operands[slot];
}

Node Parser::initializer(const QualifiedType& type) {
    const Nesting nesting(*this);
    const Location where = tokens_.peek().location;
    if (!tokens_.accept("{")) {
        return initial_value(assignment(), type);
    }
    if (type->is_vector()) {
        return braced_vector(where, type);
    }
    const bool holds_string = type->is(Type::Kind::array) && type->element->is_scalar() &&
                              tokens_.peek().kind == Token::Kind::string;
    if (is_aggregate(type) && !holds_string) {
        return braced_list(where, type);
    }
    const Node value = tokens_.at("}") ? typing_.zero(where, type) : initializer(type);
    tokens_.accept(",");
    tokens_.expect("}");
    return value;
}

/// Converts a value that has no braces to `type`. A string for an array becomes a list of
/// characters.
Node Parser::initial_value(Node value, const QualifiedType& type) {
    if (const Node contents = literal_contents(*value, type)) {
        // A wide string may be shorter than its array.
        Expression copy = *contents;
        copy.type = type->length ? type : copy.type;
        return typing_.add(std::move(copy));
    }
    if (!is_string_for(*value, type)) {
        return typing_.convert(value, type);
    }
    const std::size_t length = type->length.value_or(value->text.size() + 1);
    if (value->text.size() > length) {
        throw Error(value->location, "the string is too long for " + quoted(type));
    }
    Expression list{Expression::Kind::list, array_of(type->element, length), value->location};
    for (const char byte : value->text) {
        list.operands.push_back(typing_.integer(value->location, type->element->scalar,
                                                static_cast<std::uint64_t>(byte)));
    }
    return typing_.add(std::move(list));
}

Node Parser::braced_vector(Location where, const QualifiedType& type) {
    Nodes parts;
    while (!tokens_.accept("}")) {
        parts.push_back(tokens_.at("{") ? initializer({types_.number(type->scalar)})
                                        : assignment());
        if (!tokens_.at("}")) {
            tokens_.expect(",");
        }
    }
    if (parts.empty() || (parts.size() == 1 && integer_constant(*parts.front()) == 0)) {
        return typing_.convert(typing_.integer(where, Scalar::int32, 0), type);
    }
    if (parts.size() == 1 && parts.front()->type->is_scalar()) {
        throw Error(where, quoted({type.type}) + " takes " + std::to_string(type->width) +
                               " values, but got 1");
    }
    return typing_.vector(where, type.type, parts);
}

Node Parser::braced_list(Location where, const QualifiedType& type) {
    if (type->is(Type::Kind::record) && !type->record->complete) {
        throw Error(where, quoted(type) + " is not defined");
    }
    Expression* const list = typing_.add({Expression::Kind::list, type, where});
    std::vector<Cursor> cursors{{list, 0}};
    std::optional<IndexRange> range;
    while (!tokens_.accept("}")) {
        const std::size_t start = tokens_.position();
        if (tokens_.at(".") || tokens_.at("[")) {
            cursors.resize(1);
            designators(cursors, range);
        }
        while (cursors.size() > 1 && cursors.back().slot == slot_count(*cursors.back().list)) {
            cursors.pop_back();
            cursors.back().slot = slot_after(*cursors.back().list, cursors.back().slot);
        }
        list_element(cursors);
        if (range && range->next <= range->last) {
            tokens_.rewind(start);
            continue;
        }
        range.reset();
        if (!tokens_.at("}")) {
            tokens_.expect(",");
        }
    }
    if (type->is(Type::Kind::array) && !type->length) {
        list->type = array_of(type->element, list->operands.size());
    }
    return list;
}

/// Reads one value into the slot at the cursor, or into its first part if braces are left out.
void Parser::list_element(std::vector<Cursor>& cursors) {
    const auto next_type = [&]() -> const QualifiedType& {
        if (cursors.back().slot >= slot_count(*cursors.back().list)) {
            tokens_.fail("there are too many values for " + quoted(cursors.back().list->type));
        }
        return slot_type(*cursors.back().list, cursors.back().slot);
    };
    const QualifiedType* type = &next_type();
    Node value = nullptr;
    if (tokens_.at("{")) {
        value = initializer(*type);
    } else {
        value = assignment();
        while (is_aggregate(*type) && !is_string_for(*value, *type) &&
               !is_same(*value->type.type, *type->type) &&
               literal_contents(*value, *type) == nullptr) {
            enter_slot(cursors);
            type = &next_type();
        }
        value = initial_value(value, *type);
    }
    Cursor& cursor = cursors.back();
    slot_value(*cursor.list, cursor.slot) = value;
    cursor.slot = slot_after(*cursor.list, cursor.slot);
    for (const Cursor& outer : cursors) {
        outer.list->height = std::max(outer.list->height, value->height + cursors.size());
    }
}

/// Pushes a cursor for the array or record in the current slot, and keeps any values that it has.
void Parser::enter_slot(std::vector<Cursor>& cursors) {
    const auto [outer, slot] = cursors.back();
    const QualifiedType& type = slot_type(*outer, slot);
    Node& value = slot_value(*outer, slot);
    if (!is_aggregate(type) || (value != nullptr && !value->is(Expression::Kind::list))) {
        tokens_.fail("a part of " + quoted(type) + " can't be initialised here");
    }
    const auto entered = entered_lists_.find(value);
    Expression* const inner =
        entered != entered_lists_.end()
            ? entered->second
            : typing_.add(value != nullptr
                              ? Expression(*value)
                              : Expression{Expression::Kind::list, type, tokens_.peek().location});
    entered_lists_[inner] = inner;
    value = inner;
    cursors.push_back({inner, 0});
}

/// Reads `[2]` or `[2 ... 5]`. Of a range it gives the next index, each time that it is read again.
std::size_t Parser::designated_index(const Expression& array, std::optional<IndexRange>& range) {
    const auto index = [&] {
        const auto value = static_cast<std::size_t>(constant("an index in an initialiser"));
        if (value >= slot_count(array)) {
            tokens_.fail("this index is outside " + quoted(array.type));
        }
        return value;
    };
    tokens_.expect("[");
    std::size_t slot = index();
    if (tokens_.accept("...")) {
        const std::size_t last = index();
        if (last < slot) {
            tokens_.fail("this range is empty");
        }
        range = range.value_or(IndexRange{slot, last});
        slot = range->next++;
    }
    tokens_.expect("]");
    return slot;
}

/// Reads designators such as `.a[2] =`, and moves the cursors to the slot that they name.
void Parser::designators(std::vector<Cursor>& cursors, std::optional<IndexRange>& range) {
    std::size_t ranges = 0;
    for (bool is_first = true; !tokens_.accept("="); is_first = false) {
        if (!is_first) {
            enter_slot(cursors);
        }
        const Expression& list = *cursors.back().list;
        if (list.type->is(Type::Kind::array)) {
            const std::size_t before = range ? range->next : 0;
            cursors.back().slot = designated_index(list, range);
            if (range && range->next != before && ++ranges > 1) {
                tokens_.fail("write the inner range in braces of its own");
            }
            continue;
        }
        tokens_.expect(".");
        const Token& name = identifier("a field");
        const std::vector<const Field*> path = find_field(*list.type->record, name.text);
        if (path.empty()) {
            throw Error(name.location, quoted(list.type) + " has no member '" + name.text + "'");
        }
        for (const Field* const field : path) {
            if (field != path.front()) {
                enter_slot(cursors);
            }
            cursors.back().slot =
                static_cast<std::size_t>(field - cursors.back().list->type->record->fields.data());
        }
    }
}

} // namespace clc
