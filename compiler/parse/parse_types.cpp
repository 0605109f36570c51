// Reads the two halves of a type: specifiers such as `const int`, and declarators such as `*p[3]`.
#include "compiler/parse/parser.hpp"
#include "compiler/preprocess/keywords.hpp"

#include <utility>

namespace clc {
namespace {

/// The keywords that combine into an integer type, such as `unsigned long int`.
class IntegerWords {
public:
    static bool has(std::string_view word) {
        return is_one_of(word, {"signed", "unsigned", "char", "short", "int", "long"});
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
        if (word == "long" && size_ == Scalar::int64) {
            return !std::exchange(is_long_long_, true);
        }
        const bool first_size = size_ == Scalar::int32;
        size_ = word == "char" ? Scalar::int8 : Scalar::int16;
        size_ = word == "long" ? Scalar::int64 : size_;
        return first_size;
    }

    bool any() const { return any_; }
    bool is_long_long() const { return is_long_long_; }
    Scalar scalar() const {
        return static_cast<Scalar>(static_cast<int>(size_) + (is_unsigned_ ? 1 : 0));
    }

private:
    bool any_ = false;
    bool has_sign_ = false;
    bool is_unsigned_ = false;
    bool is_long_long_ = false;
    Scalar size_ = Scalar::int32;
};

} // namespace

std::optional<QualifiedType> Parser::named_type(const std::string& name) const {
    if (const Symbol* const symbol = scopes_.find(name)) {
        return symbol->type;
    }
    std::string_view word = name;
    const bool is_atomic = unit_.language.is_modern() && base::take_prefix(word, "atomic_");
    if (is_atomic ? word == "flag" : word.starts_with('_')) {
        static const std::map<std::string_view, std::string_view> synonyms{
            {"flag", "int"}, {"_Bool", "bool"}, {"_Float16", "half"}, {"__fp16", "half"}};
        word = synonyms.contains(word) ? synonyms.at(word) : word;
    }
    const Type* const type = types_.built_in(word);
    const bool exists =
        type != nullptr && (!is_atomic || (type->is_scalar() && type->scalar >= Scalar::int32));
    return exists ? std::optional(QualifiedType{.type = type, .is_atomic = is_atomic})
                  : std::nullopt;
}

bool Parser::starts_type(const Token& token) const {
    return token.kind == Token::Kind::identifier &&
           (IntegerWords::has(token.text) || named_type(token.text) ||
            is_one_of(token.text, {"struct", "union", "enum", "__typeof", "__typeof__", "__generic",
                                   "__typeof_unqual__", "__signed__", "_Alignas"}) ||
            (token.text == "generic" && unit_.language.is_modern()) ||
            is_one_of(plain(token.text), {"const", "volatile", "restrict", "global", "constant",
                                          "local", "private", "read_only", "write_only"}) ||
            (token.text == "typeof" && scopes_.find(token.text) == nullptr));
}

bool Parser::starts_declaration() const {
    const Token& token = tokens_.peek();
    // Two names in a row can only be a declaration, whether or not the first is known.
    const bool two_names = token.kind == Token::Kind::identifier &&
                           tokens_.peek(1).kind == Token::Kind::identifier &&
                           token.text != "sizeof" &&
                           (token.text != "__extension__" || starts_type(tokens_.peek(1)) ||
                            tokens_.peek(1).text == "typedef");
    return starts_type(token) || two_names || plain(token.text) == "attribute" ||
           token.text == "_Static_assert";
}

Parser::Specifiers Parser::specifiers() {
    const Nesting nesting(*this);
    Specifiers result;
    QualifiedType qualifiers;
    std::optional<QualifiedType> base;
    IntegerWords integer;
    while (tokens_.peek().kind == Token::Kind::identifier) {
        const std::string word = tokens_.at("__signed__") ? "signed" : tokens_.peek().text;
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
        } else {
            base = type_specifier();
        }
    }
    if (!base && !integer.any()) {
        tokens_.fail_expecting("a type");
    }
    const QualifiedType spelled{.type = types_.number(integer.scalar()),
                                .is_long_long = integer.is_long_long()};
    result.type = types_.qualify(base.value_or(spelled), qualifiers);
    apply_to_type(result.attributes, result.type);
    return result;
}

/// Reads a type that is not made of the integers' keywords.
QualifiedType Parser::type_specifier() {
    const std::string& word = tokens_.peek().text;
    if (word == "struct" || word == "union") {
        return {record_specifier()};
    }
    if (word == "enum") {
        return enum_specifier();
    }
    if (word == "__auto_type") {
        return type_of_initializer();
    }
    if (is_one_of(plain(word), {"typeof", "typeof_unqual"})) {
        tokens_.take();
        const QualifiedType type = type_of_operand();
        return plain(word) == "typeof" ? type : QualifiedType{type.type};
    }
    const std::optional<QualifiedType> named = named_type(word);
    if (!named && is_one_of(word, {"pipe", "reserve_id_t"})) {
        tokens_.fail("pipes are not supported");
    }
    if (!named && is_one_of(word, {"queue_t", "ndrange_t", "clk_event_t"})) {
        tokens_.fail("enqueueing from the device is not supported");
    }
    if (!named) {
        tokens_.fail("unknown type name '" + word + "'" +
                     (word.starts_with("atomic_") && !unit_.language.is_modern()
                          ? "; it needs the standard CL2.0 or CL3.0"
                          : ""));
    }
    if ((*named)->is(Type::Kind::number) && (*named)->scalar == Scalar::float64) {
        typing_.note_feature(tokens_.peek().location, "cl_khr_fp64");
    }
    tokens_.take();
    return *named;
}

/// Takes `__auto_type`, and looks ahead for the type of the value in `name = value`.
QualifiedType Parser::type_of_initializer() {
    tokens_.take();
    const std::size_t start = tokens_.position();
    identifier("a name");
    tokens_.expect("=");
    const Node value = typing_.value_of(assignment());
    tokens_.rewind(start);
    return {value->type.type};
}

/// From OpenCL C 2.0 on, a pointer that names no address space is generic.
const Type* Parser::pointer_to(QualifiedType target) {
    const QualifiedType& element = innermost(target);
    if (unit_.language.is_modern() && element.space == AddressSpace::unnamed &&
        !element.is_named_private) {
        target = types_.qualify(target, {.space = AddressSpace::generic});
    }
    return types_.pointer_to(target);
}

bool Parser::storage_class(Specifiers& specifiers) {
    const std::string& word = tokens_.peek().text;
    if (word == "typedef") {
        specifiers.is_typedef = true;
    } else if (plain(word) == "kernel") {
        specifiers.is_kernel = true;
    } else if (word == "static" || word == "extern") {
        (word == "static" ? specifiers.is_static : specifiers.is_extern) = true;
    } else if (plain(word) == "inline") {
        specifiers.is_inline = true;
    } else if (word == "_Alignas") {
        tokens_.take();
        const bool is_type = starts_type(tokens_.peek(1));
        std::size_t& alignment = specifiers.attributes.alignment;
        alignment =
            std::max(alignment, is_type ? alignment_of(type_of_operand()) : alignment_argument());
        return true;
    } else if (!is_one_of(word, {"register", "auto", "_Noreturn", "__extension__"})) {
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
    } else if (word == "private") {
        type.is_named_private = true;
    } else if (word == "generic" && (unit_.language.is_modern() || !tokens_.at("generic"))) {
        if (!unit_.language.is_modern()) {
            tokens_.fail("the generic address space needs the standard CL2.0 or CL3.0");
        }
        type.space = AddressSpace::generic;
    } else if (word != "read_only") {
        return false;
    }
    tokens_.take();
    return true;
}

Parser::Declarator Parser::declarator(const Specifiers& specifiers) {
    Declarator result{.location = tokens_.peek().location, .attributes = specifiers.attributes};
    declarator_type(specifiers.type, result);
    if (constexpr std::size_t max_depth = 64; result.type->depth > max_depth) {
        tokens_.fail("pointers and arrays are nested deeper than the limit of " +
                     std::to_string(max_depth));
    }
    attributes(result.attributes);
    apply_to_type(result.attributes, result.type);
    return result;
}

void Parser::declarator_type(QualifiedType type, Declarator& result) {
    const Nesting nesting(*this);
    attributes(result.attributes);
    if (tokens_.at("^")) {
        tokens_.fail("blocks are not supported");
    }
    if (tokens_.accept("*")) {
        if (type->is(Type::Kind::function)) {
            tokens_.fail("OpenCL C has no pointers to functions");
        }
        QualifiedType pointer{pointer_to(type)};
        while (qualifier(pointer) || attributes(result.attributes)) {
        }
        apply_to_type(result.attributes, pointer);
        declarator_type(pointer, result);
        return;
    }
    const Token& next = tokens_.peek(1);
    if (tokens_.at("(") && next.text != ")" && !starts_type(next)) {
        // In `(*p)[3]` the suffix applies to the type first, so it is read before the parentheses.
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

/// Applies any `[n]` or parameter list that stands here to `type`.
QualifiedType Parser::suffixes(const QualifiedType& type) {
    const Nesting nesting(*this);
    if (tokens_.at("(")) {
        return {types_.add(
            {.kind = Type::Kind::function, .element = type, .parameters = parameters()})};
    }
    if (!tokens_.accept("[")) {
        return type;
    }
    for (QualifiedType ignored; qualifier(ignored) || tokens_.accept("static");) {
    }
    std::optional<std::size_t> length;
    if (!tokens_.at("]")) {
        const std::int64_t count = constant("an array's length");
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
    return {types_.array_of(element, length)};
}

std::vector<Parameter> Parser::parameters() {
    tokens_.expect("(");
    const Scopes::Block scope(scopes_);
    std::vector<Parameter> list;
    while (!tokens_.accept(")")) {
        if (!list.empty()) {
            tokens_.expect(",");
        }
        if (tokens_.at("...")) {
            tokens_.fail("OpenCL C has no functions with a variable number of arguments");
        }
        Declarator declared = declarator(specifiers());
        if (declared.type->is(Type::Kind::function)) {
            tokens_.fail("OpenCL C has no pointers to functions");
        }
        if (declared.type->is(Type::Kind::array)) {
            declared.type = {pointer_to(declared.type->element)};
        }
        list.push_back({declared.name, declared.type, declared.location});
    }
    if (list.size() == 1 && list.front().type->is(Type::Kind::nothing)) {
        list.clear();
    }
    return list;
}

QualifiedType Parser::type_name() {
    const Declarator declared = declarator(specifiers());
    if (!declared.name.empty()) {
        throw Error(declared.location, "expected ')', but found '" + declared.name + "'");
    }
    return declared.type;
}

} // namespace clc
