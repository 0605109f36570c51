#include "cuda/compile/cuda_cpp/cuda_cpp.hpp"

#include "cuda/compile/build_log.hpp"
#include "cuda/compile/cuda_cpp/declarations.hpp"
#include "cuda/compile/cuda_cpp/demangle.hpp"
#include "cuda/compile/cuda_cpp/type_probe.hpp"
#include "cuda/compile/ptx/variables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace kiln::cuda {
namespace {

/// One compile, and the kernels and variables that it was asked about, each as an expression for
/// its address.
struct Pass {
    ToolchainOutput output;
    std::vector<std::string> addresses;

    /// The symbol that describes what is called `symbol`, or null.
    const std::string* probe_of(const std::string& symbol) const {
        for (std::size_t index = 0; index < output.symbols.size(); index += 2) {
            if (output.symbols[index] == symbol) {
                return &output.symbols[index + 1];
            }
        }
        return nullptr;
    }
};

/// Asking about something that isn't there fails the compile, so such questions are dropped, all
/// but the first `required`.
Pass compile_asking(const Toolchain& toolchain, ToolchainInput& input,
                    std::vector<std::string> addresses, std::size_t required) {
    while (true) {
        input.expressions.clear();
        for (const std::string& address : addresses) {
            input.expressions.push_back(address);
            input.expressions.push_back(probe_expression(address));
        }
        ToolchainOutput output = toolchain.compile(input);
        const auto in_log = [&](std::string_view text) {
            return output.log.find(text) != std::string::npos;
        };
        if (output.ok() || addresses.size() == required || !in_log(expressions_file)) {
            return {std::move(output), std::move(addresses)};
        }
        const auto is_blamed = [&](const std::string& address) {
            return in_log(probe_expression(address)) || in_log(' ' + address + '\n');
        };
        const auto optional = addresses.begin() + static_cast<std::ptrdiff_t>(required);
        const auto dropped = std::remove_if(optional, addresses.end(), is_blamed);
        addresses.erase(dropped == addresses.end() ? optional : dropped, addresses.end());
    }
}

/// Without the probes.
std::vector<EntryPoint> own_kernels(const std::string& ptx) {
    std::vector<EntryPoint> entries = read_entry_points(ptx);
    std::erase_if(entries, [](const EntryPoint& entry) {
        return entry.symbol.find("kiln_probe_anchor") != std::string::npos;
    });
    return entries;
}

/// The program's own variables, without those of the compiler, its libraries and Kiln.
std::vector<PtxVariable> own_variables(const std::string& ptx) {
    std::vector<PtxVariable> variables = read_variables(ptx);
    std::erase_if(variables, [](const PtxVariable& variable) {
        const std::string name = demangle_variable(variable.symbol);
        return std::ranges::any_of(std::array{"$", "__", "kiln_", "cuda::", "std::", "cub::",
                                              "thrust::", "cooperative_groups::", "nv::"},
                                   [&](const char* prefix) { return name.starts_with(prefix); });
    });
    return variables;
}

/// For a variable that the compiler can't be asked about, such as a function's static.
bool is_constant_table(const PtxVariable& variable, const std::string& name, const Pass& pass,
                       const plugin::Sources& files) {
    if (variable.initializer.empty()) {
        return false;
    }
    const AddressUse use = use_of_address(pass.output.ptx, variable.symbol);
    if (use != AddressUse::handed_on) {
        return use == AddressUse::only_loaded_from;
    }
    const std::string own_name = name.substr(name.rfind(':') + 1);
    std::vector<bool> are_const;
    for (std::size_t file = 0; file < files.count(); ++file) {
        std::ranges::copy(constness_of_statics(files.text(file), own_name),
                          std::back_inserter(are_const));
    }
    return !are_const.empty() && std::ranges::count(are_const, false) == 0;
}

std::vector<Module::DeviceVariable> describe_variables(const Pass& pass,
                                                       const plugin::Sources& files) {
    std::vector<Module::DeviceVariable> variables;
    for (const PtxVariable& found : own_variables(pass.output.ptx)) {
        const std::string* const probe = pass.probe_of(found.symbol);
        const std::vector<Parameter> pointer =
            probe != nullptr ? read_probe(*probe) : std::vector<Parameter>();
        const std::string name = demangle_variable(found.symbol);
        if (pointer.size() == 1) {
            variables.push_back({{name, pointer[0].element, pointer[0].read_only}, found.symbol});
        } else if (!is_constant_table(found, name, pass, files)) {
            variables.push_back({{name}, found.symbol});
        }
    }
    return variables;
}

/// The compiler blames its list of expressions for an instance that doesn't exist.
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

std::string address_of_symbol(const std::string& symbol) {
    const Demangled kernel = demangle_kernel(symbol);
    return kernel.parameters.empty()
               ? '&' + kernel.name
               : "static_cast<void (*)" + kernel.parameters + ">(&" + kernel.name + ')';
}

std::vector<Parameter> parameters_of(const EntryPoint& entry, const Pass& pass) {
    const std::string* const probe = pass.probe_of(entry.symbol);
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

/// Several declarations may fit, under different conditionals. Only what they agree on is taken.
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
            name = first || name == declared.parameter_names[index]
                       ? declared.parameter_names[index]
                       : "";
        }
        first = false;
    }
}

std::vector<Module::Kernel> describe_kernels(const Pass& pass,
                                             const std::vector<Declaration>& declarations) {
    std::vector<Module::Kernel> kernels;
    std::map<std::string, int> overloads;
    for (EntryPoint& entry : own_kernels(pass.output.ptx)) {
        Signature signature{.name = demangle_kernel(entry.symbol).name,
                            .parameters = parameters_of(entry, pass)};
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

/// An instance goes by the name that it was asked for with, whatever the compiler makes of that.
void name_instances(std::vector<Module::Kernel>& kernels, std::span<const std::string> instances,
                    const Pass& pass) {
    std::set<std::string> named;
    for (std::size_t index = 0; index < instances.size(); ++index) {
        const std::string& symbol = pass.output.symbols[index * 2];
        auto kernel = std::ranges::find_if(
            kernels, [&](const Module::Kernel& one) { return one.entry.symbol == symbol; });
        if (kernel == kernels.end()) {
            plugin::fail(ErrorCode::invalid_argument, "'" + instances[index] + "' is no kernel");
        }
        if (!named.insert(symbol).second) {
            kernel = kernels.insert(kernels.end(), Module::Kernel(*kernel));
        }
        kernel->signature.name = instances[index];
    }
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

    // The kernels must be named before the compile, so the text's are the first guess.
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
    Pass pass = compile_asking(toolchain, input, std::move(addresses), instances.size());

    // Variables, overloads, instances in the text and what macros made take a second compile.
    addresses = pass.addresses;
    for (const EntryPoint& entry : own_kernels(pass.output.ptx)) {
        if (pass.probe_of(entry.symbol) == nullptr) {
            addresses.push_back(address_of_symbol(entry.symbol));
        }
    }
    for (const PtxVariable& variable : own_variables(pass.output.ptx)) {
        if (const std::string name = demangle_variable(variable.symbol);
            name.find_first_of("(.") == std::string::npos) {
            addresses.push_back('&' + name);
        }
    }
    if (addresses.size() > pass.addresses.size()) {
        pass = compile_asking(toolchain, input, std::move(addresses), instances.size());
    }
    Module module{.kernels = describe_kernels(pass, declarations),
                  .diagnostics = diagnostics_of(toolchain, pass.output.log, instances),
                  .variables = describe_variables(pass, input.files)};
    if (pass.output.ok()) {
        name_instances(module.kernels, instances, pass);
    }
    module.output = std::move(pass.output);
    return module;
}

} // namespace kiln::cuda
