#include "opencl/compile/parsed_kernels.hpp"

#include "backend_kit/signatures.hpp"
#include "compiler/analysis/call_graph.hpp"
#include "compiler/analysis/long_long.hpp"
#include "compiler/parse/parse.hpp"
#include "compiler/preprocess/predefined.hpp"

#include <algorithm>

namespace kiln::opencl {
namespace {

std::set<std::string> splittable_kernels(const clc::Unit& unit) try {
    std::set<std::string> names;
    const clc::CallGraph graph(unit);
    for (const clc::Function* const kernel : unit.kernels) {
        if (const clc::Usage& usage = graph.usage(*kernel); !usage.group && !usage.whole_range) {
            names.insert(kernel->name);
        }
    }
    return names;
} catch (const clc::Error&) {
    return {};
}

/// The width of `long long` differs between drivers, so a parameter that depends on it is left
/// unchecked.
Signature signature_on_driver(const clc::Function& kernel, const clc::Tokens& tokens) {
    Signature signature = kit::signature_of(kernel, tokens);
    for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
        if (depends_on_long_long(kernel.type->parameters[index].type)) {
            signature.parameters[index].element = {};
        }
    }
    return signature;
}

} // namespace

ParsedKernels parse_kernels(clc::Tokens tokens, const clc::LanguageOptions& language) {
    clc::expand_predefined_constants(tokens);
    const std::unique_ptr<clc::Unit> unit = clc::parse(tokens, language);
    ParsedKernels parsed;
    parsed.variables = kit::hidden_variables(*unit);
    for (const clc::Function* const kernel : unit->kernels) {
        parsed.signatures.push_back(signature_on_driver(*kernel, tokens));
    }
    parsed.log.add(Severity::warning, clc::long_long_warnings(tokens), tokens);
    parsed.may_require_group_size = std::ranges::any_of(tokens.list, [](const clc::Token& token) {
        return token.text.find("reqd_work_group_size") != std::string::npos;
    });
    // Code that the front end couldn't read may use its work-group.
    if (unit->errors.empty()) {
        parsed.splittable = splittable_kernels(*unit);
    }
    return parsed;
}

} // namespace kiln::opencl
