// Reads the declarations of variables, and decides where each lives.
#include "compiler/parse/parser.hpp"

namespace clc {

/// Checks the address space against the scope, and adds the one that is implied.
void Parser::place_variable(const Specifiers& specifiers, Declarator& declared) {
    const QualifiedType element = innermost(declared.type);
    const auto refuse = [&](const std::string& reason) {
        throw Error(declared.location, "'" + declared.name + "' " + reason);
    };
    if (scopes_.at_program_scope() || specifiers.is_static || specifiers.is_extern) {
        const bool is_modern = unit_.language.is_modern();
        const bool is_fixed = element->is(Type::Kind::sampler) || (element.is_const && !is_modern);
        AddressSpace space = element.space;
        if (space == AddressSpace::unnamed && !element.is_named_private) {
            space = is_fixed ? AddressSpace::constant : AddressSpace::global;
        }
        if (space == AddressSpace::global && is_modern) {
            typing_.note_feature(declared.location, "__opencl_c_program_scope_global_variables");
        } else if (space != AddressSpace::constant) {
            refuse("lives as long as the program, so it must be 'constant', or in OpenCL C 2.0 and "
                   "later 'global'");
        }
        declared.type = types_.qualify(declared.type, {.space = space});
    } else if (element.space == AddressSpace::global || element.space == AddressSpace::generic) {
        refuse(element.space == AddressSpace::global ? "can't be in global memory"
                                                     : "can't be in the generic address space");
    } else if (element.space == AddressSpace::local) {
        body_.function->own_usage.group = true;
        if (!body_.function->is_kernel || tokens_.at("=")) {
            refuse("is in local memory, so it must be a kernel's, and have no initialiser");
        }
    }
}

Variable& Parser::find_or_add_variable(const Specifiers& specifiers, const Declarator& declared) {
    Variable own{declared.name, declared.type, declared.location};
    if (scopes_.at_program_scope() || specifiers.is_extern) {
        own.at_program_scope = true;
        const bool is_own = specifiers.is_static || declared.type->is(Type::Kind::sampler);
        return linker_.variable(own, is_own ? Linkage::internal : Linkage::external);
    }
    // A function may be copied, but there must be only one of its static variable.
    own.at_program_scope = own.is_hoisted = innermost(own.type).space == AddressSpace::global;
    return unit_.variables.emplace_back(std::move(own));
}

void Parser::define_variable(Variable& variable, const Declarator& declared, Node value) {
    if (variable.at_program_scope && variable.initializer == nullptr) {
        unit_.globals.push_back(&variable);
    }
    variable.initializer = value;
    variable.type = declared.type;
    if (declared.type->is(Type::Kind::array)) {
        variable.type.type = value->type.type;
    }
}

const Variable* Parser::declare_variable(const Specifiers& specifiers, Declarator declared) {
    place_variable(specifiers, declared);
    typing_.note_declared(declared.location, declared.type);
    Variable& variable = find_or_add_variable(specifiers, declared);
    declare(declared.name, declared.location, {.variable = &variable});
    variable.alignment = std::max(variable.alignment, declared.attributes.alignment);

    const AddressSpace space = innermost(declared.type).space;
    const bool lacks_value = variable.initializer == nullptr && !specifiers.is_extern;
    if (tokens_.accept("=")) {
        if (variable.initializer != nullptr && tentative_.erase(&variable) == 0) {
            throw Error(declared.location, "'" + declared.name + "' is already defined");
        }
        define_variable(variable, declared, initializer(declared.type));
    } else if (lacks_value && space == AddressSpace::constant) {
        throw Error(declared.location, "the constant '" + declared.name + "' needs a value");
    } else if (lacks_value && space == AddressSpace::global && is_object(declared.type)) {
        define_variable(variable, declared, typing_.zero(declared.location, declared.type));
        tentative_.insert(&variable);
    }
    if (!is_object(variable.type) && !specifiers.is_extern) {
        throw Error(declared.location, "a variable can't be of type " + quoted(variable.type));
    }
    if (variable.at_program_scope) {
        return nullptr;
    }
    if (const Token* const function = declared.attributes.cleanup) {
        const Node object = use_of(variable, function->location);
        variable.cleanup = call(*function, {typing_.prefix(function->location, "&", object)});
    }
    return &variable;
}

Node Parser::use_of(const Variable& variable, Location where) {
    return typing_.add({.kind = Expression::Kind::variable,
                        .type = variable.type,
                        .location = where,
                        .variable = &variable,
                        .is_lvalue = true});
}

Node Parser::unnamed_global(Location where, const QualifiedType& type, Node value) {
    const bool is_placed = innermost(type).space != AddressSpace::unnamed;
    const AddressSpace usual =
        unit_.language.is_modern() ? AddressSpace::global : AddressSpace::constant;
    Variable& object = unit_.variables.emplace_back(
        Variable{.name = "",
                 .type = is_placed ? type : types_.qualify(type, {.space = usual}),
                 .location = where,
                 .initializer = value,
                 .at_program_scope = true});
    unit_.globals.push_back(&object);
    return use_of(object, where);
}

} // namespace clc
