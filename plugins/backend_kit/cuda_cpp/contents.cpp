#include "backend_kit/cuda_cpp/contents.hpp"

#include "backend_kit/cuda_cpp/declarations.hpp"
#include "backend_kit/cuda_cpp/demangle.hpp"
#include "backend_kit/cuda_cpp/type_probe.hpp"
#include "base/libraries/demangle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace kiln::kit {
namespace {

using Kernels = std::vector<CudaCppContents::Kernel>;

bool is_probe(const CompiledSymbols::Kernel& kernel) {
    return kernel.symbol.find("kiln_probe_anchor") != std::string::npos;
}

/// A C++ expression for a kernel's address. The cast picks one of several overloads.
std::string address_of_symbol(const std::string& symbol) {
    const Demangled kernel = demangle_kernel(symbol);
    return kernel.parameters.empty() ? '&' + kernel.name
                                     : "static_cast<void (*)" + kernel.parameters + ">(&" +
                                           as_expression(kernel.name) + ')';
}

ProbedCompile probe_all(const CompileWith& compile, std::span<const std::string> instances,
                        const std::vector<Declaration>& declarations) {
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
    ProbedCompile compiled = compile_with_probes(compile, std::move(addresses), instances.size());

    // Its output shows what that missed: variables, overloads, instances that the text asks for,
    // and kernels that macros made. Only those take a second compile.
    addresses = compiled.addresses;
    for (const CompiledSymbols::Kernel& kernel : compiled.output.kernels) {
        if (!is_probe(kernel) && compiled.probe_of(kernel.symbol) == nullptr) {
            addresses.push_back(address_of_symbol(kernel.symbol));
        }
    }
    for (const std::string& symbol : compiled.output.variables) {
        const std::string name = demangle_variable(symbol);
        // No expression can name a function's static, or a variable that the compiler made up.
        if (name.find_first_of("(.") == std::string::npos) {
            addresses.push_back('&' + name);
        }
    }
    return addresses.size() > compiled.addresses.size()
               ? compile_with_probes(compile, std::move(addresses), instances.size())
               : compiled;
}

/// Without a probe that fits, at most the parameters' sizes are known.
std::optional<std::vector<Parameter>> parameters_of(const CompiledSymbols::Kernel& kernel,
                                                    const ProbedCompile& compiled) {
    const auto& sizes = kernel.parameter_sizes;
    if (const std::string* const probe = compiled.probe_of(kernel.symbol)) {
        // The standard library demangles no symbol of more than 1,024 characters.
        if (!sizes && base::demangle(*probe) == *probe) {
            plugin::fail(ErrorCode::compile_failed,
                         "the parameters of '" + demangle_kernel(kernel.symbol).name +
                             "' have too many different types, or too long names of types, to be "
                             "read; gather some in a struct");
        }
        if (std::vector<Parameter> probed = read_probe(*probe);
            !sizes || sizes->size() == probed.size()) {
            return probed;
        }
    }
    if (!sizes) {
        return std::nullopt;
    }
    std::vector<Parameter> parameters;
    for (const std::size_t size : *sizes) {
        parameters.push_back({.type = std::to_string(size) + " bytes",
                              .element = {.size = static_cast<std::uint32_t>(size)}});
    }
    return parameters;
}

/// Adds the parameters' names and the kernel's place. Several declarations may fit, under different
/// conditionals; only what they agree on is taken.
void add_names(Signature& signature, const std::vector<Declaration>& declarations) {
    const std::string plain = signature.name.substr(0, signature.name.find('<'));
    bool first = true;
    for (const Declaration& declared : declarations) {
        if (declared.name != plain ||
            declared.parameter_names.size() != signature.parameters.size()) {
            continue;
        }
        signature.file = first ? declared.file : "";
        signature.line = first ? declared.line : 0;
        for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
            std::string& name = signature.parameters[index].name;
            const std::string& declared_name = declared.parameter_names[index];
            name = first || name == declared_name ? declared_name : "";
        }
        first = false;
    }
}

Kernels describe_kernels(const ProbedCompile& compiled,
                         const std::vector<Declaration>& declarations) {
    Kernels kernels;
    std::map<std::string, int> overloads;
    for (const CompiledSymbols::Kernel& kernel : compiled.output.kernels) {
        if (auto parameters = is_probe(kernel) ? std::nullopt : parameters_of(kernel, compiled)) {
            Signature signature{.name = demangle_kernel(kernel.symbol).name,
                                .parameters = std::move(*parameters)};
            add_names(signature, declarations);
            ++overloads[signature.name];
            kernels.push_back({std::move(signature), kernel.symbol});
        }
    }
    for (auto& [signature, symbol] : kernels) {
        if (overloads[signature.name] > 1) {
            signature.name += demangle_kernel(symbol).parameters;
        }
    }
    return kernels;
}

/// `instances` are the first addresses of `compiled`.
void name_instances(Kernels& kernels, std::span<const std::string> instances,
                    const ProbedCompile& compiled) {
    std::set<std::string> named;
    for (std::size_t index = 0; index < instances.size(); ++index) {
        const std::string& symbol = compiled.symbol_of(index);
        auto kernel = std::ranges::find(kernels, symbol, &CudaCppContents::Kernel::symbol);
        if (kernel == kernels.end()) {
            plugin::fail(ErrorCode::invalid_argument, "'" + instances[index] + "' is no kernel");
        }
        // Two spellings of one instance each get a kernel.
        if (!named.insert(symbol).second) {
            kernel = kernels.insert(kernels.end(), CudaCppContents::Kernel(*kernel));
        }
        kernel->signature.name = instances[index];
    }
}

CudaCppContents::DeviceVariable describe_variable(const std::string& symbol,
                                                  const ProbedCompile& compiled) {
    const std::string* const probe = compiled.probe_of(symbol);
    // A probe describes a variable as one parameter that points to it.
    const std::vector<Parameter> pointer =
        probe != nullptr ? read_probe(*probe) : std::vector<Parameter>();
    const std::string name = demangle_variable(symbol);
    if (pointer.size() != 1) {
        return {{name}, symbol, /*is_probed=*/false};
    }
    return {{name, pointer[0].element, pointer[0].read_only}, symbol, /*is_probed=*/true};
}

} // namespace

std::string probed_source(const plugin::Sources& files, std::string_view prelude) {
    // The probe comes first, where the program's macros can't touch it.
    return std::string(probe_prelude()).append(prelude) + files.text(0);
}

CudaCppContents find_contents(const plugin::Sources& files, std::span<const std::string> instances,
                              const CompileWith& compile) {
    std::vector<Declaration> declarations;
    for (std::size_t file = 0; file < files.count(); ++file) {
        std::ranges::move(scan_declarations(files.text(file)), std::back_inserter(declarations));
    }
    const ProbedCompile compiled = probe_all(compile, instances, declarations);
    CudaCppContents contents;
    if (compiled.output.ok) {
        contents.kernels = describe_kernels(compiled, declarations);
        name_instances(contents.kernels, instances, compiled);
        for (const std::string& symbol : compiled.output.variables) {
            contents.variables.push_back(describe_variable(symbol, compiled));
        }
    }
    return contents;
}

void hide_probes(std::vector<Diagnostic>& diagnostics, std::span<const std::string> instances) {
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.file == expressions_file) {
            diagnostic = {.severity = diagnostic.severity,
                          .message =
                              fmt::format("can't instantiate {}: {}", fmt::join(instances, " and "),
                                          diagnostic.message)};
        }
    }
    std::erase_if(diagnostics, [](const Diagnostic& diagnostic) {
        return diagnostic.message.find("kiln_probe") != std::string::npos;
    });
}

} // namespace kiln::kit
