#include "expressions/specialisation.hpp"

#include "expressions/complex_arithmetic.hpp"

#include <algorithm>

namespace kiln::algorithms::detail {
namespace {

bool is_spelled_as(std::string expression, std::initializer_list<std::string_view> spellings) {
    std::erase(expression, ' ');
    return std::ranges::count(spellings, expression) != 0;
}

/// The macros that an Operation may use, on numbers of `kind`.
std::map<std::string, std::string> operation_macros(TypeKind kind) {
    if (kind >= TypeKind::float16) {
        return {{"MIN", "fmin"},
                {"MAX", "fmax"},
                {"LOWEST", "((T)-INFINITY)"},
                {"HIGHEST", "((T)INFINITY)"}};
    }
    constexpr std::array limits{"CHAR", "UCHAR", "SHRT", "USHRT", "INT", "UINT", "LONG", "ULONG"};
    const std::string limit =
        limits.at(static_cast<std::size_t>(kind) - static_cast<std::size_t>(TypeKind::int8));
    const std::string cast = std::string("(T)(") + to_string(kind) + ')';
    return {{"MIN", "min"},
            {"MAX", "max"},
            {"LOWEST", '(' + cast + (limit.front() == 'U' ? "0" : limit + "_MIN") + ')'},
            {"HIGHEST", '(' + cast + limit + "_MAX)"}};
}

/// The expression that kernels pad their input with, which must leave every value unchanged. That
/// is usually the operation's identity. The floating minimum, maximum and sum need another, since
/// fmin(INFINITY, NAN) is not NAN, and 0.0 + -0.0 is not -0.0.
std::string padding_of(const Operation& operation, TypeKind kind) {
    const std::string& expression = operation.expression;
    const std::string& identity = operation.identity;
    if (kind < TypeKind::float16) {
        return identity;
    }
    const bool is_minimum =
        is_spelled_as(expression, {"MIN(a,b)", "MIN(b,a)", "fmin(a,b)", "fmin(b,a)"}) &&
        is_spelled_as(identity, {"HIGHEST", "INFINITY"});
    const bool is_maximum =
        is_spelled_as(expression, {"MAX(a,b)", "MAX(b,a)", "fmax(a,b)", "fmax(b,a)"}) &&
        is_spelled_as(identity, {"LOWEST", "-INFINITY"});
    if (is_minimum || is_maximum) {
        return "(T)NAN";
    }
    const bool is_sum = is_spelled_as(expression, {"a+b", "b+a"}) && is_spelled_as(identity, {"0"});
    return is_sum ? "(T)-0.0f" : identity;
}

} // namespace

Specialisation::Specialisation(Builder& builder, std::size_t pack)
    : builder_(builder), pack_(pack) {
    define("PACK", number(pack));
    define("IS_CPU", builder.hardware().is_cpu);
}

void Specialisation::define(const std::string& name, Define value) {
    defines_["KILN_" + name] = std::move(value);
}

void Specialisation::define_struct(const ElementType& element) {
    const auto [name, definition] = element.structure;
    std::string& text = headers_["definitions"];
    if (std::ranges::count(definitions_, definition) == 0) {
        definitions_.push_back(definition);
        text.append(definition).append("\n");
    }
    text.append("KILN_REQUIRE_SIZE(").append(name);
    text.append(", ").append(std::to_string(element.type.size)).append(")\n");
}

auto Specialisation::storage_of(const ElementType& element) -> Storage {
    const Type type = element.type;
    const bool is_struct = type.kind == TypeKind::structure;
    const std::string stored =
        is_struct ? std::string(element.structure.name) : builder_.type_name(stored_type(element));
    Storage storage{.type = stored, .stored = stored};
    if (is_struct) {
        define_struct(element);
    } else if (element.is_complex) {
        // A program computes all its complex numbers in the widest type that it has.
        if (type.kind == TypeKind::float64 || !defines_.contains("KILN_COMPLEX_PART")) {
            define("COMPLEX_PART", to_string(type.kind));
        }
        storage = {"KilnComplex", stored, "kiln_load_" + stored, "kiln_store_" + stored};
    } else if (type.kind == TypeKind::float16) {
        const std::string lanes = type.width > 1 ? std::to_string(type.width) : "";
        storage = {"float" + lanes, stored, "kiln_load_half" + lanes, "kiln_store_half" + lanes};
    }
    // A checked run would take a word with a struct's padding in it for unwritten, and Mesa's
    // Rusticl garbles a struct that is put together from words.
    const Hardware& hardware = builder_.hardware();
    storage.word = is_struct && (hardware.is_checked || !hardware.is_nvidia)
                       ? stored
                       : builder_.type_name(word_for(pack_ * type.size));
    return storage;
}

void Specialisation::define_type(const std::string& role, const ElementType& element) {
    const Storage storage = storage_of(element);
    define(role + "_TYPE", storage.type);
    define(role + "_STORED", storage.stored);
    define(role + "_LOAD", storage.load);
    define(role + "_STORE", storage.store);
    define(role + "_WORD", storage.word);
}

void Specialisation::set_formula(const Formula& formula) {
    formula.check_variables();
    define_type("RESULT", formula.result);
    std::string list;
    std::vector<std::string> complex_names;
    for (const Input& input : formula.inputs) {
        const ElementType element = element_type(input);
        const Storage storage = storage_of(element);
        list += (is_buffer(input) ? "BUFFER(" : "VALUE(") + input.name + ", " + storage.type +
                ", " + storage.stored + ", " + storage.load + ", " + storage.word + ") ";
        if (element.is_complex) {
            complex_names.push_back(input.name);
        }
    }
    define("INPUTS(BUFFER, VALUE)", list);
    define("IS_CONDITION", formula.is_condition);
    const bool has_complex = formula.result.is_complex || !complex_names.empty();
    headers_["expression"] =
        has_complex ? with_complex_arithmetic(formula.expression, complex_names, formula.result)
                    : std::string(formula.expression);
}

void Specialisation::set_operation(const Operation& operation, const ElementType& accumulator) {
    define("COMMUTES", operation.commutes);
    headers_["operation"] = operation.expression;
    headers_["identity"] = operation.identity;
    std::string& macros = headers_["operation_macros"];
    const TypeKind kind = accumulator.type.kind;
    define("IS_INTEGER", kind < TypeKind::float16 && accumulator.type.width == 1);
    if (accumulator.is_complex) {
        headers_["operation"] =
            with_complex_arithmetic(operation.expression, {"a", "b"}, accumulator);
        headers_["identity"] = with_complex_arithmetic(operation.identity, {}, accumulator);
    } else if (kind != TypeKind::structure) {
        for (const auto& [name, value] : operation_macros(kind)) {
            macros.append("#define ").append(name).append(" ").append(value).append("\n");
        }
        if (const std::string padding = padding_of(operation, kind);
            padding != operation.identity) {
            define("PADDING", padding);
        }
    }
}

Program Specialisation::build(const std::string& file) const {
    return builder_.build(file, defines_, headers_);
}

} // namespace kiln::algorithms::detail
