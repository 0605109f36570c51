#include "compiler/emit/opencl/print.hpp"

#include "compiler/analysis/call_graph.hpp"
#include "compiler/built_ins/built_ins.hpp"
#include "compiler/emit/opencl/writer.hpp"

#include <fmt/format.h>

namespace clc::opencl {
namespace {

/// The pragmas that a driver needs to see, for the whole program.
std::string driver_pragmas(const Tokens& tokens, const Unit& unit) {
    std::string text = unit.may_contract ? "" : "#pragma OPENCL FP_CONTRACT OFF\n";
    for (const Token& token : tokens.list) {
        if (token.kind == Token::Kind::pragma && token.text.starts_with("OPENCL EXTENSION") &&
            token.text.ends_with("enable")) {
            text += "#pragma " + token.text + '\n';
        }
    }
    return text;
}

std::string function_head(const Function& function, Declarations& declarations) {
    std::vector<std::string> parameters;
    parameters.reserve(function.parameters.size());
    for (const Variable* const parameter : function.parameters) {
        parameters.push_back(
            declarations.declare(parameter->type, declarations.names().of(*parameter)));
    }
    const std::string name = declarations.names().of(function);
    std::string attributes = function.is_kernel ? "__kernel " : "";
    if (function.required_group[0] != 0) {
        attributes += fmt::format("__attribute__((reqd_work_group_size({}))) ",
                                  fmt::join(function.required_group, ", "));
    }
    if (function.sub_group_size != 0) {
        attributes +=
            fmt::format("__attribute__((intel_reqd_sub_group_size({}))) ", function.sub_group_size);
    }
    if (function.never_inline) {
        attributes += "__attribute__((noinline)) ";
    }
    if (Types scratch; !function.is_kernel && !find_built_in(name, scratch).overloads.empty()) {
        attributes += "__attribute__((overloadable)) ";
    }
    return attributes +
           declarations.declare({function.type->element.type},
                                parameters.empty()
                                    ? name + "(void)"
                                    : fmt::format("{}({})", name, fmt::join(parameters, ", ")));
}

} // namespace

std::string print(const Tokens& tokens, const Unit& unit) {
    Declarations declarations(tokens, unit);
    // All records are defined first, wherever the source had them.
    std::string tags;
    std::string records;
    for (const Record& record : unit.types.records()) {
        tags += declarations.names().of(record) + ";\n";
    }
    for (const Record* const record : distinct_records(unit)) {
        records += '\n' + declarations.record(*record);
    }

    Listing out(tokens.files);
    Writer writer(out, declarations);
    const bool has_cycles = std::ranges::any_of(unit.globals, &Variable::is_set_late);
    for (const Variable* const global :
         has_cycles ? unit.globals : std::vector<const Variable*>()) {
        out.line("extern " + declarations.variable(*global) + ';');
    }
    for (const Variable* const global : unit.globals) {
        writer.variable(*global, /*is_skippable=*/false);
    }
    const CallGraph graph(unit);
    for (const Function* const function : graph.functions()) {
        out.line("");
        out.locate(function->location);
        out.open(function_head(*function, declarations));
        writer.contents(*function->body);
        out.close();
    }
    return fmt::format("// Printed by Kiln.\n{}{}{}{}{}", driver_pragmas(tokens, unit), tags,
                       declarations.typedefs(), records, out.text());
}

} // namespace clc::opencl
