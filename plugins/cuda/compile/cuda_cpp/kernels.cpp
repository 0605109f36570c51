#include "cuda/compile/cuda_cpp/kernels.hpp"

#include "cuda/compile/cuda_cpp/demangle.hpp"
#include "cuda/compile/cuda_cpp/type_probe.hpp"
#include "cuda/compile/ptx/entry_points.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace kiln::cuda {
namespace {

/// Without a probe that fits, only the parameters' sizes are known.
std::vector<Parameter> parameters_of(const EntryPoint& entry, const ProbedCompile& compiled) {
    const std::string* const probe = compiled.probe_of(entry.symbol);
    std::vector<Parameter> parameters =
        probe != nullptr ? read_probe(*probe) : std::vector<Parameter>();
    if (parameters.size() != entry.slots.size()) {
        parameters.clear();
        for (const EntryPoint::Slot& slot : entry.slots) {
            parameters.push_back({.type = std::to_string(slot.size) + " bytes",
                                  .element = {.size = static_cast<std::uint32_t>(slot.size)}});
        }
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

} // namespace

std::vector<EntryPoint> own_kernels(const std::string& ptx) {
    std::vector<EntryPoint> entries = read_entry_points(ptx);
    std::erase_if(entries, [](const EntryPoint& entry) {
        return entry.symbol.find("kiln_probe_anchor") != std::string::npos;
    });
    return entries;
}

std::vector<Module::Kernel> describe_kernels(const ProbedCompile& compiled,
                                             const std::vector<Declaration>& declarations) {
    std::vector<Module::Kernel> kernels;
    std::map<std::string, int> overloads;
    for (EntryPoint& entry : own_kernels(compiled.output.ptx)) {
        Signature signature{.name = demangle_kernel(entry.symbol).name,
                            .parameters = parameters_of(entry, compiled)};
        add_names(signature, declarations);
        ++overloads[signature.name];
        kernels.push_back({std::move(signature), std::move(entry)});
    }
    for (Module::Kernel& kernel : kernels) {
        if (overloads[kernel.signature.name] > 1) {
            kernel.signature.name += demangle_kernel(kernel.entry.symbol).parameters;
        }
    }
    return kernels;
}

void name_instances(std::vector<Module::Kernel>& kernels, std::span<const std::string> instances,
                    const ProbedCompile& compiled) {
    std::set<std::string> named;
    for (std::size_t index = 0; index < instances.size(); ++index) {
        const std::string& symbol = compiled.symbol_of(index);
        auto kernel = std::ranges::find_if(
            kernels, [&](const Module::Kernel& one) { return one.entry.symbol == symbol; });
        if (kernel == kernels.end()) {
            plugin::fail(ErrorCode::invalid_argument, "'" + instances[index] + "' is no kernel");
        }
        // Two spellings of one instance each get a kernel.
        if (!named.insert(symbol).second) {
            kernel = kernels.insert(kernels.end(), Module::Kernel(*kernel));
        }
        kernel->signature.name = instances[index];
    }
}

} // namespace kiln::cuda
