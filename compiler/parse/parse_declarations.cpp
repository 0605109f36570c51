#include "compiler/parse/parse.hpp"
#include "compiler/parse/parser.hpp"
#include "compiler/preprocess/keywords.hpp"

namespace clc {
namespace {

void check_kernel(const Function& kernel) {
    if (!kernel.type->element->is(Type::Kind::nothing)) {
        throw Error(kernel.location, "a kernel must return void");
    }
    for (const Parameter& parameter : kernel.type->parameters) {
        const QualifiedType& type = parameter.type;
        if (type->is(Type::Kind::pointer) &&
            innermost(type->element).space == AddressSpace::unnamed) {
            throw Error(parameter.location,
                        "a kernel's pointer must point to global, constant or local memory");
        }
        if (type->is(Type::Kind::event)) {
            throw Error(parameter.location, "a kernel can't take an event");
        }
    }
}

/// Refuses the parameters that no emitter supports, such as one-dimensional images. The kernel's
/// signature is still reported.
void check_parameter(const Parameter& parameter) {
    const QualifiedType& type = parameter.type;
    if (type->is(Type::Kind::image) && (type.access == ImageAccess::read_write ||
                                        !is_one_of(type->name, {"image2d_t", "image3d_t"}))) {
        throw Error(parameter.location, quoted(type) + " is not supported");
    }
    if (!is_object(type)) {
        throw Error(parameter.location, "a parameter can't be of type " + quoted(type));
    }
}

} // namespace

Parser::Nesting::Nesting(Parser& parser) : parser_(parser) {
    constexpr std::size_t max_depth = 1024;
    if (parser_.depth_ == max_depth) {
        parser_.tokens_.fail("this is nested deeper than the limit of " +
                             std::to_string(max_depth));
    }
    ++parser_.depth_;
}

const Token& Parser::identifier(std::string_view what) {
    if (tokens_.peek().kind != Token::Kind::identifier) {
        tokens_.fail_expecting(what);
    }
    return tokens_.take();
}

void Parser::program() {
    unit_.may_contract = tokens_.may_contract();
    while (!tokens_.at_end()) {
        const std::size_t start = tokens_.position();
        try {
            if (!tokens_.accept(";")) {
                declaration();
            }
        } catch (const Error& error) {
            recover(error, start);
            tokens_.accept("}");
        }
    }
}

/// Records the error, and skips the declaration or statement at `start`: up to its semicolon or the
/// end of its body, including any `else`.
void Parser::recover(const Error& error, std::size_t start) {
    unit_.errors.push_back(error);
    tokens_.rewind(start);
    for (bool after_parentheses = false; !tokens_.at_end() && !tokens_.at("}");) {
        const bool is_body = tokens_.at("{") && (after_parentheses || tokens_.position() == start);
        const bool is_last = tokens_.at(";") || is_body;
        after_parentheses = tokens_.at("(") || tokens_.at("else");
        tokens_.skip_brackets();
        if (is_last && !tokens_.at("else")) {
            return;
        }
    }
}

/// Reads a declaration or a function's definition, and returns the variables that it declares.
std::vector<const Variable*> Parser::declaration() {
    const Specifiers shared = specifiers();
    std::vector<const Variable*> variables;
    while (!tokens_.accept(";")) {
        const Declarator declared = declarator(shared);
        if (declared.name.empty()) {
            tokens_.fail_expecting("a name");
        }
        if (shared.is_typedef) {
            declare_typedef(declared);
        } else if (declared.type->is(Type::Kind::function)) {
            Function& function = declare_function(shared, declared);
            if (tokens_.at("{") && scopes_.at_program_scope()) {
                define_function(function, declared);
                break;
            }
        } else {
            variables.push_back(&declare_variable(shared, declared));
        }
        if (!tokens_.at(";") && !tokens_.accept(",")) {
            tokens_.fail_expecting("';'");
        }
    }
    return variables;
}

/// Adds a name to the innermost scope. Only a typedef of the same type or a function may be
/// repeated.
void Parser::declare(const std::string& name, Location where, Symbol symbol) {
    const auto [known, is_new] = scopes_.symbols().try_emplace(name, symbol);
    const Symbol& earlier = known->second;
    const bool repeats = symbol.type && earlier.type
                             ? is_same(*symbol.type->type, *earlier.type->type)
                             : !symbol.functions.empty() && !earlier.functions.empty();
    if (!is_new && !repeats) {
        throw Error(where, "'" + name + "' is already declared");
    }
    known->second = std::move(symbol);
}

void Parser::declare_typedef(const Declarator& declared) {
    QualifiedType type = declared.type;
    if (declared.attributes.alignment != 0) {
        type.alignment = declared.attributes.alignment;
    }
    if (type->is(Type::Kind::record) && type->record->name.empty()) {
        type->record->name = declared.name;
    }
    if (type.enumeration != nullptr && type.enumeration->name.empty()) {
        type.enumeration->name = declared.name;
    }
    declare(declared.name, declared.location, {.type = type});
}

/// Checks the address space against the scope, and adds the one that is implied.
void Parser::place_variable(const Specifiers& specifiers, Declarator& declared) {
    const QualifiedType& element = innermost(declared.type);
    const auto refuse = [&](const std::string& reason) {
        throw Error(declared.location, "'" + declared.name + "' " + reason);
    };
    if (scopes_.at_program_scope() || specifiers.is_static || specifiers.is_extern) {
        const bool is_fixed = element.is_const || element->is(Type::Kind::sampler);
        if (element.space == AddressSpace::unnamed && is_fixed) {
            declared.type = types_.qualify(declared.type, {.space = AddressSpace::constant});
        } else if (element.space != AddressSpace::constant) {
            refuse("lives as long as the program, so it must be 'constant'");
        }
        if (specifiers.is_extern && !scopes_.at_program_scope()) {
            refuse("is 'extern' inside a function, which is not supported");
        }
    } else if (element.space == AddressSpace::global) {
        refuse("can't be in global memory");
    } else if (element.space == AddressSpace::local) {
        body_.function->own_usage.group = true;
        if (!body_.function->is_kernel || tokens_.at("=")) {
            refuse("is in local memory, so it must be a kernel's, and have no initialiser");
        }
    }
}

Variable& Parser::declare_variable(const Specifiers& specifiers, Declarator declared) {
    place_variable(specifiers, declared);
    const auto known = scopes_.symbols().find(declared.name);
    Variable* variable = known != scopes_.symbols().end() ? known->second.variable : nullptr;
    // At program scope, a constant may be declared several times and defined once.
    const bool redeclares = variable != nullptr && scopes_.at_program_scope() &&
                            (variable->initializer == nullptr || !tokens_.at("="));
    if (!redeclares) {
        variable = &unit_.variables.emplace_back(
            Variable{declared.name, declared.type, declared.location});
        declare(declared.name, declared.location, {.variable = variable});
    }
    variable->alignment = std::max(variable->alignment, declared.attributes.alignment);
    if (tokens_.accept("=")) {
        variable->initializer = initializer(declared.type);
        variable->type = declared.type;
        if (declared.type->is(Type::Kind::array)) {
            variable->type.type = variable->initializer->type.type;
        }
        if (scopes_.at_program_scope()) {
            unit_.globals.push_back(variable);
        }
    } else if (innermost(declared.type).space == AddressSpace::constant && !specifiers.is_extern &&
               variable->initializer == nullptr) {
        throw Error(declared.location, "the constant '" + declared.name + "' needs a value");
    }
    if (!is_object(variable->type) && !specifiers.is_extern) {
        throw Error(declared.location, "a variable can't be of type " + quoted(variable->type));
    }
    return *variable;
}

Function& Parser::declare_function(const Specifiers& specifiers, const Declarator& declared) {
    const Attributes& attributes = declared.attributes;
    std::vector<Function*>& namesakes = functions_[declared.name];
    const auto known = std::ranges::find_if(namesakes, [&](const Function* earlier) {
        return is_same(*earlier->type, *declared.type.type);
    });
    Function* function = known != namesakes.end() ? *known : nullptr;
    if (function == nullptr) {
        if (!namesakes.empty() && !attributes.overloadable) {
            throw Error(declared.location, "'" + declared.name + "' was declared with other types");
        }
        function = &unit_.functions.emplace_back(
            Function{declared.name, declared.type.type, declared.location});
        namesakes.push_back(function);
    }
    function->is_kernel = function->is_kernel || specifiers.is_kernel;
    function->never_inline = function->never_inline || attributes.never_inline;
    if (attributes.required_group[0] != 0) {
        function->required_group = attributes.required_group;
    }
    declare(declared.name, declared.location, {.functions = namesakes});
    return *function;
}

void Parser::define_function(Function& function, const Declarator& declared) {
    if (function.body != nullptr) {
        throw Error(declared.location, "'" + declared.name + "' is already defined");
    }
    function.type = declared.type.type;
    function.location = declared.location;
    if (function.is_kernel) {
        check_kernel(function);
        unit_.kernels.push_back(&function);
    }
    const Scopes::Block scope(scopes_);
    for (const Parameter& parameter : function.type->parameters) {
        check_parameter(parameter);
        Variable& variable = unit_.variables.emplace_back(
            Variable{parameter.name, parameter.type, parameter.location});
        function.parameters.push_back(&variable);
        if (!parameter.name.empty()) {
            declare(parameter.name, parameter.location, {.variable = &variable});
        }
        if (parameter.type->is(Type::Kind::pointer) &&
            innermost(parameter.type->element).space == AddressSpace::local) {
            function.own_usage.group = true;
        }
    }
    body_ = {.function = &function};
    function.body = block_items();
    for (const Token* const target : body_.jumps) {
        if (!body_.labels.contains(target->text)) {
            unit_.errors.emplace_back(target->location, "there is no label '" + target->text + "'");
        }
    }
    body_ = {};
}

std::unique_ptr<Unit> parse(const Tokens& tokens) {
    auto unit = std::make_unique<Unit>();
    Parser(tokens, *unit).program();
    return unit;
}

} // namespace clc
