#include "compiler/passes/checks/workshop.hpp"

#include "compiler/passes/checks/protocol.hpp"

namespace clc::checks {

Workshop::Workshop(const Tokens& tokens, Unit& tree, std::size_t first_runtime_file,
                   const Options& chosen)
    : Builder(tree), unit(tree), typing(tree), options(chosen), tokens_(tokens),
      first_runtime_file_(first_runtime_file) {
    for (Function& function : unit.functions) {
        if (is_runtime(function)) {
            runtime_[function.name] = &function;
            function.is_called_apart = function.never_inline;
        }
    }
    table.objects.resize(first_own_object);
    // In a stamp, 0 stands for no access, and 1 for a site that has no number.
    table.stamped_sites.resize(2);
}

Node Workshop::call(const std::string& name, Operands arguments) {
    Function* const callee = runtime_.at("kiln_" + name);
    function_->calls.push_back({callee, {}});
    return typing.call({Token::Kind::identifier, callee->name}, {&callee, 1}, std::move(arguments));
}

void Workshop::run(const std::string& name, Operands arguments, Statements& out) {
    out.push_back(evaluate(call(name, std::move(arguments))));
}

QualifiedType Workshop::parameter_of(const std::string& name, std::size_t index) const {
    return {runtime_.at("kiln_" + name)->type->parameters.at(index).type.type};
}

Node Workshop::built_in(const std::string& name, Operands arguments) {
    const Node result = typing.call({Token::Kind::identifier, name}, {}, std::move(arguments));
    function_->own_usage.add(result->built_in->observes);
    return result;
}

const Variable& Workshop::state_variable() {
    const Variable*& known = states_[function_];
    if (known == nullptr) {
        known = &variable("state", parameter_of("start", 0), {});
    }
    return *known;
}

Node Workshop::site(Location where, Site site) {
    if (table.sites.size() == 1U << (32U - key_site_shift)) {
        throw Error(where, "the program has too many accesses");
    }
    site.file = tokens_.files.at(where.file);
    site.line = where.line;
    site.column = where.column;
    table.sites.push_back(std::move(site));
    return integer(table.sites.size() - 1, Scalar::uint32);
}

std::string Workshop::describe(const Error& error) const {
    return tokens_.files.at(error.location.file) + ':' + std::to_string(error.location.line) +
           ": " + error.what();
}

Node Workshop::choice(Node test, Node value, Node other) {
    return test == nullptr ? value
                           : unit.add({Expression::Kind::conditional,
                                       {value->type.type},
                                       value->location,
                                       {test, value, other}});
}

Node Workshop::nothing() { return typing.cast({}, integer(0), {unit.types.built_in("void")}); }

Node Workshop::with_operands(const Expression& original, const Operands& operands) {
    if (operands == original.operands) {
        return &original;
    }
    Expression copy = original;
    copy.operands = operands;
    return unit.add(std::move(copy));
}

Node Workshop::temporary(const Type& type, Node value, Statements& out) {
    Variable& kept = variable("value", {&type}, value != nullptr ? value->location : Location());
    kept.initializer = value;
    temporaries_.insert(&kept);
    out.push_back(declare(kept));
    return use(kept);
}

Node Workshop::keep(Node value, Statements& out) {
    if (value->type->is(Type::Kind::nothing)) {
        out.push_back(evaluate(value, value->location));
        return nothing();
    }
    return temporary(*value->type.type, value, out);
}

Node Workshop::settle(Node value, Statements& out) {
    if (value == nullptr) {
        return nullptr;
    }
    if (value->is(Expression::Kind::list)) {
        Operands parts;
        for (const Node part : value->operands) {
            parts.push_back(settle(part, out));
        }
        return with_operands(*value, parts);
    }
    const Type& type = *value->type.type;
    const bool can_change =
        type.is(Type::Kind::number) || type.is(Type::Kind::pointer) || type.is(Type::Kind::record);
    const bool is_literal =
        value->is(Expression::Kind::integer) || value->is(Expression::Kind::floating);
    const bool is_kept =
        value->is(Expression::Kind::variable) && temporaries_.contains(value->variable);
    return can_change && !is_literal && !is_kept ? keep(value, out) : value;
}

void Workshop::report_unless(Node passes, const Statement* report, Statements& out) {
    run_if(negation(passes), {report}, out);
    reports_.insert(out.back());
}

void Workshop::run_if(Node test, Statements statements, Statements& out) {
    if (test == nullptr) {
        out.insert(out.end(), statements.begin(), statements.end());
    } else if (!statements.empty()) {
        out.push_back(&when(test, &block(std::move(statements))));
    }
}

} // namespace clc::checks
