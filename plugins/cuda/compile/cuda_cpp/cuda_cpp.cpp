#include "cuda/compile/cuda_cpp/cuda_cpp.hpp"

#include "cuda/compile/build_log.hpp"
#include "cuda/compile/cuda_cpp/declarations.hpp"
#include "cuda/compile/cuda_cpp/demangle.hpp"
#include "cuda/compile/cuda_cpp/kernels.hpp"
#include "cuda/compile/cuda_cpp/type_probe.hpp"
#include "cuda/compile/cuda_cpp/variables.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kiln::cuda {
namespace {

/// The log's diagnostics, less those about probes. An instance that doesn't exist is reported in
/// the list of expressions, which the user never wrote, so that message is reworded.
std::vector<Diagnostic> diagnostics_of(const Toolchain& toolchain, const std::string& log,
                                       std::span<const std::string> instances) {
    std::vector<Diagnostic> diagnostics = parse_log(log);
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.file == expressions_file) {
            diagnostic = {.severity = diagnostic.severity,
                          .message =
                              fmt::format("can't instantiate {}: {}", fmt::join(instances, " and "),
                                          diagnostic.message)};
        }
        diagnostic.column = toolchain.uses_host_preprocessor() ? 0 : diagnostic.column;
    }
    std::erase_if(diagnostics, [](const Diagnostic& diagnostic) {
        return diagnostic.message.find("kiln_probe") != std::string::npos;
    });
    return diagnostics;
}

/// A C++ expression for a kernel's address. The cast picks one of several overloads.
std::string address_of_symbol(const std::string& symbol) {
    const Demangled kernel = demangle_kernel(symbol);
    return kernel.parameters.empty()
               ? '&' + kernel.name
               : "static_cast<void (*)" + kernel.parameters + ">(&" + kernel.name + ')';
}

} // namespace

Module compile_cuda_cpp(const Toolchain& toolchain, ToolchainInput input,
                        std::span<const std::string> instances) {
    // The probe comes first, where the program's macros can't touch it.
    input.source = std::string(probe_prelude()) + input.files.text(0);
    std::vector<Declaration> declarations;
    for (std::size_t file = 0; file < input.files.count(); ++file) {
        std::ranges::move(scan_declarations(input.files.text(file)),
                          std::back_inserter(declarations));
    }

    // The first compile asks about the instances, and about the kernels that the text shows.
    std::vector<std::string> addresses;
    for (const std::string& instance : instances) {
        addresses.push_back('&' + instance);
    }
    for (const Declaration& declaration : declarations) {
        if (!declaration.is_template &&
            std::ranges::count(addresses, '&' + declaration.name) == 0) {
            addresses.push_back('&' + declaration.name);
        }
    }
    ProbedCompile compiled =
        compile_with_probes(toolchain, input, std::move(addresses), instances.size());

    // Its PTX shows what that missed: variables, overloads, instances that the text asks for, and
    // kernels that macros made. Only those take a second compile.
    addresses = compiled.addresses;
    for (const EntryPoint& entry : own_kernels(compiled.output.ptx)) {
        if (compiled.probe_of(entry.symbol) == nullptr) {
            addresses.push_back(address_of_symbol(entry.symbol));
        }
    }
    for (const PtxVariable& variable : own_variables(compiled.output.ptx)) {
        const std::string name = demangle_variable(variable.symbol);
        // No expression can name a function's static, or a variable that the compiler made up.
        if (name.find_first_of("(.") == std::string::npos) {
            addresses.push_back('&' + name);
        }
    }
    if (addresses.size() > compiled.addresses.size()) {
        compiled = compile_with_probes(toolchain, input, std::move(addresses), instances.size());
    }
    Module module{.kernels = describe_kernels(compiled, declarations),
                  .diagnostics = diagnostics_of(toolchain, compiled.output.log, instances),
                  .variables = describe_variables(compiled, input.files)};
    if (compiled.output.ok()) {
        name_instances(module.kernels, instances, compiled);
    }
    module.output = std::move(compiled.output);
    return module;
}

} // namespace kiln::cuda
