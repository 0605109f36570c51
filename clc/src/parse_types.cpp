#include "parser.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace clc {
namespace {

using Kind = Type::Kind;

/// Keywords and attributes may be spelled `x`, `__x` or `__x__`.
std::string_view plain(std::string_view word) {
    if (word.starts_with("__")) {
        word.remove_prefix(2);
        word.remove_suffix(word.ends_with("__") ? 2 : 0);
    }
    return word;
}

template <std::size_t Count>
bool is_one_of(std::string_view word, const std::array<std::string_view, Count>& words) {
    return std::ranges::find(words, word) != words.end();
}

/// The keywords that combine into an integer type, such as `unsigned long int`.
class IntegerWords {
public:
    static bool has(std::string_view word) {
        return is_one_of<6>(word, {"signed", "unsigned", "char", "short", "int", "long"});
    }

    /// Returns false for a combination that OpenCL C doesn't have.
    bool add(std::string_view word) {
        any_ = true;
        if (word == "signed" || word == "unsigned") {
            is_unsigned_ = word == "unsigned";
            return !std::exchange(has_sign_, true);
        }
        if (word == "int") {
            return true;
        }
        const bool first_size = size_ == Scalar::int32;
        size_ = word == "char" ? Scalar::int8 : Scalar::int16;
        size_ = word == "long" ? Scalar::int64 : size_;
        return first_size;
    }

    bool any() const { return any_; }
    Scalar scalar() const {
        return static_cast<Scalar>(static_cast<int>(size_) + (is_unsigned_ ? 1 : 0));
    }

private:
    bool any_ = false;
    bool has_sign_ = false;
    bool is_unsigned_ = false;
    Scalar size_ = Scalar::int32;
};

} // namespace

std::optional<QualifiedType> Parser::named_type(std::string_view name) const {
    if (const auto found = typedefs_.find(name); found != typedefs_.end()) {
        return found->second;
    }
    const Type* const type = types_.built_in(name == "_Bool" ? "bool" : name);
    return type != nullptr ? std::optional(QualifiedType{type}) : std::nullopt;
}

bool Parser::starts_type(const Token& token) const {
    return token.kind == Token::Kind::identifier &&
           (IntegerWords::has(token.text) || named_type(token.text) ||
            is_one_of<3>(token.text, {"struct", "union", "enum"}) ||
            is_one_of<9>(plain(token.text), {"const", "volatile", "restrict", "global", "constant",
                                             "local", "private", "read_only", "write_only"}));
}

Parser::Specifiers Parser::specifiers() {
    const Nesting nesting(*this);
    Specifiers result;
    QualifiedType qualifiers;
    std::optional<QualifiedType> base;
    IntegerWords integer;
    while (tokens_.peek().kind == Token::Kind::identifier) {
        const std::string& word = tokens_.peek().text;
        if (storage_class(result) || qualifier(qualifiers) || attributes(result.attributes)) {
            continue;
        }
        if (IntegerWords::has(word)) {
            if (base || !integer.add(word)) {
                tokens_.fail("'" + word + "' can't be combined with the type before it");
            }
            tokens_.take();
        } else if (base || integer.any()) {
            break;
        } else if (word == "struct" || word == "union") {
            base = {record_specifier()};
        } else if (word == "enum") {
            base = {enum_specifier()};
        } else if (base = named_type(word); base) {
            tokens_.take();
        } else {
            tokens_.fail("unknown type name '" + word + "'");
        }
    }
    if (!base && !integer.any()) {
        tokens_.fail_expecting("a type");
    }
    result.type =
        qualify(base.value_or(QualifiedType{types_.number(integer.scalar())}), qualifiers);
    return result;
}

bool Parser::storage_class(Specifiers& specifiers) {
    const std::string& word = tokens_.peek().text;
    if (word == "typedef") {
        specifiers.is_typedef = true;
    } else if (plain(word) == "kernel") {
        specifiers.is_kernel = true;
    } else if (!is_one_of<2>(word, {"static", "extern"}) && plain(word) != "inline") {
        return false;
    }
    tokens_.take();
    return true;
}

bool Parser::qualifier(QualifiedType& type) {
    const std::string_view word = plain(tokens_.peek().text);
    if (word == "const") {
        type.is_const = true;
    } else if (word == "volatile") {
        type.is_volatile = true;
    } else if (word == "restrict") {
        type.is_restrict = true;
    } else if (word == "global") {
        type.space = AddressSpace::global;
    } else if (word == "constant") {
        type.space = AddressSpace::constant;
    } else if (word == "local") {
        type.space = AddressSpace::local;
    } else if (word == "write_only") {
        type.access = ImageAccess::write;
    } else if (word == "read_write") {
        type.access = ImageAccess::read_write;
    } else if (word != "private" && word != "read_only") {
        return false;
    }
    tokens_.take();
    return true;
}

QualifiedType Parser::qualify(QualifiedType type, const QualifiedType& qualifiers) {
    // The qualifiers of an array are those of its elements.
    if (type->is(Kind::array)) {
        type.type = array_of(qualify(type->element, qualifiers), type->length).type;
        return type;
    }
    type.space = qualifiers.space != AddressSpace::unnamed ? qualifiers.space : type.space;
    type.access = qualifiers.access != ImageAccess::read ? qualifiers.access : type.access;
    type.is_const = type.is_const || qualifiers.is_const;
    type.is_volatile = type.is_volatile || qualifiers.is_volatile;
    type.is_restrict = type.is_restrict || qualifiers.is_restrict;
    return type;
}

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

void Parser::attribute(Attributes& attributes) {
    if (tokens_.peek().kind != Token::Kind::identifier) {
        tokens_.fail_expecting("an attribute");
    }
    const std::string name(plain(tokens_.peek().text));
    if (is_one_of<5>(name, {"ext_vector_type", "vector_size", "mode", "address_space", "endian"})) {
        tokens_.fail("the attribute '" + name + "' is not supported");
    }
    tokens_.take();
    if (name == "packed") {
        attributes.packed = true;
    } else if (name == "aligned") {
        // With no number, compilers choose differently.
        tokens_.expect("(");
        const std::int64_t alignment = constant();
        if (alignment <= 0 || alignment > (1 << 28) ||
            !std::has_single_bit(static_cast<std::uint64_t>(alignment))) {
            tokens_.fail("an alignment must be a power of two");
        }
        attributes.alignment = std::max(attributes.alignment, static_cast<std::size_t>(alignment));
        tokens_.expect(")");
    } else if (tokens_.at("(")) {
        tokens_.skip_brackets();
    }
}

const Type* Parser::record_specifier() {
    const bool is_union = tokens_.take().text == "union";
    Attributes own;
    attributes(own);
    std::string tag;
    if (tokens_.peek().kind == Token::Kind::identifier) {
        tag = tokens_.take().text;
    } else if (!tokens_.at("{")) {
        tokens_.fail_expecting("a tag or '{'");
    }
    const auto known = tags_.find(tag);
    const Type* const type =
        known != tags_.end() ? known->second : types_.new_record(tag, is_union);
    if (!type->is(Kind::record) || (tokens_.at("{") && type->record->complete)) {
        tokens_.fail("'" + tag + "' is already defined");
    }
    if (!tag.empty()) {
        tags_[tag] = type;
    }
    if (tokens_.at("{")) {
        const std::size_t packing = tokens_.packing();
        record_fields(*type->record);
        attributes(own);
        for (Field& field : type->record->fields) {
            field.packed = field.packed || own.packed;
        }
        type->record->lay_out(packing, own.alignment);
    }
    return type;
}

void Parser::record_fields(Record& record) {
    tokens_.expect("{");
    record.fields.clear();
    while (!tokens_.accept("}")) {
        if (tokens_.accept(";")) {
            continue;
        }
        const Specifiers shared = specifiers();
        if (tokens_.at(";") && shared.type->is(Kind::record) && shared.type->record->name.empty()) {
            record.fields.push_back({"", shared.type});
        }
        while (!tokens_.accept(";")) {
            const Declarator field = declarator(shared);
            if (tokens_.at(":")) {
                tokens_.fail("OpenCL C has no bit-fields");
            }
            if (field.name.empty() || !size_of(field.type)) {
                tokens_.fail("a field needs a name and a complete type");
            }
            record.fields.push_back(
                {field.name, field.type, field.attributes.packed, field.attributes.alignment});
            if (!tokens_.at(";")) {
                tokens_.expect(",");
            }
        }
    }
}

const Type* Parser::enum_specifier() {
    tokens_.expect("enum");
    Attributes own;
    attributes(own);
    const std::string tag =
        tokens_.peek().kind == Token::Kind::identifier ? tokens_.take().text : "";
    if (!tokens_.accept("{")) {
        const auto known = tags_.find(tag);
        if (known == tags_.end()) {
            tokens_.fail("enum '" + tag + "' is not defined");
        }
        return known->second;
    }
    std::int64_t lowest = 0;
    std::int64_t highest = 0;
    for (std::int64_t value = 0; !tokens_.accept("}"); ++value) {
        if (tokens_.peek().kind != Token::Kind::identifier) {
            tokens_.fail_expecting("an enumerator");
        }
        const std::string& name = tokens_.take().text;
        value = tokens_.accept("=") ? constant() : value;
        enumerators_[name] = value;
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
        if (!std::in_range<std::int32_t>(lowest) ||
            highest > (lowest < 0 ? INT32_MAX : UINT32_MAX)) {
            tokens_.fail("an enumerator must fit in 32 bits");
        }
        if (!tokens_.at("}")) {
            tokens_.expect(",");
        }
    }
    attributes(own);
    if (own.packed || own.alignment != 0) {
        tokens_.fail("a packed or aligned enum is not supported");
    }
    const Type* const type = types_.number(highest > INT32_MAX ? Scalar::uint32 : Scalar::int32);
    if (!tag.empty()) {
        tags_[tag] = type;
    }
    return type;
}

Parser::Declarator Parser::declarator(const Specifiers& specifiers) {
    Declarator result{.location = tokens_.peek().location, .attributes = specifiers.attributes};
    declarator_type(specifiers.type, result);
    attributes(result.attributes);
    return result;
}

void Parser::declarator_type(QualifiedType type, Declarator& result) {
    const Nesting nesting(*this);
    attributes(result.attributes);
    if (tokens_.accept("*")) {
        QualifiedType pointer{types_.pointer_to(type)};
        while (qualifier(pointer) || attributes(result.attributes)) {
        }
        declarator_type(pointer, result);
        return;
    }
    const Token& next = tokens_.peek(1);
    if (tokens_.at("(") && next.text != ")" && !starts_type(next)) {
        // What follows the parentheses applies first, so they are read after it.
        const std::size_t inner = tokens_.position() + 1;
        tokens_.skip_brackets();
        type = suffixes(type);
        const std::size_t end = tokens_.position();
        tokens_.rewind(inner);
        declarator_type(type, result);
        tokens_.expect(")");
        tokens_.rewind(end);
        return;
    }
    if (tokens_.peek().kind == Token::Kind::identifier) {
        result.location = tokens_.peek().location;
        result.name = tokens_.take().text;
    }
    result.type = suffixes(type);
}

QualifiedType Parser::suffixes(const QualifiedType& type) {
    const Nesting nesting(*this);
    if (tokens_.at("(")) {
        return {types_.add({.kind = Kind::function, .element = type, .parameters = parameters()})};
    }
    if (!tokens_.accept("[")) {
        return type;
    }
    for (QualifiedType ignored; qualifier(ignored) || tokens_.accept("static");) {
    }
    std::optional<std::size_t> length;
    if (!tokens_.at("]")) {
        const std::int64_t count = constant();
        if (count < 0) {
            tokens_.fail("an array's length can't be negative");
        }
        length = static_cast<std::size_t>(count);
    }
    tokens_.expect("]");
    return array_of(suffixes(type), length);
}

QualifiedType Parser::array_of(const QualifiedType& element, std::optional<std::size_t> length) {
    constexpr std::size_t max_size = std::size_t{1} << 31U;
    const std::optional<std::size_t> size = size_of(element);
    if (!size) {
        tokens_.fail("an array's elements need a complete type");
    }
    if (*size != 0 && length.value_or(0) > max_size / *size) {
        tokens_.fail("the array is larger than the limit of 2 GiB");
    }
    return {types_.add({.kind = Kind::array, .element = element, .length = length})};
}

std::vector<Parameter> Parser::parameters() {
    tokens_.expect("(");
    std::vector<Parameter> list;
    while (!tokens_.accept(")")) {
        if (!list.empty()) {
            tokens_.expect(",");
        }
        Declarator declared = declarator(specifiers());
        if (declared.type->is(Kind::array)) {
            declared.type = {types_.pointer_to(declared.type->element)};
        }
        list.push_back({declared.name, declared.type, declared.location});
    }
    if (list.size() == 1 && list.front().type->is(Kind::nothing)) {
        list.clear();
    }
    return list;
}

QualifiedType Parser::type_name() { return declarator(specifiers()).type; }

} // namespace clc
