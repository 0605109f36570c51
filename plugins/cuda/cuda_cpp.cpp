#include "cuda/cuda_cpp.hpp"

#include "cuda/declarations.hpp"
#include "cuda/nvrtc_log.hpp"
#include "cuda/type_probe.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace kiln::cuda {
namespace {

/// One compile, and the kernels that it was asked about, each as an expression for its address.
struct Pass {
    NvrtcOutput output;
    std::vector<std::string> addresses;

    /// The symbol that describes the kernel called `symbol`, or null.
    const std::string* probe_of(const std::string& symbol) const {
        for (std::size_t index = 0; index < output.symbols.size(); index += 2) {
            if (output.symbols[index] == symbol) {
                return &output.symbols[index + 1];
            }
        }
        return nullptr;
    }
};

/// Asking about a kernel that isn't there fails the compile, so such questions are dropped.
Pass compile_asking(const Nvrtc& nvrtc, NvrtcInput input, std::vector<std::string> addresses) {
    while (true) {
        input.expressions.clear();
        for (const std::string& address : addresses) {
            input.expressions.push_back(address);
            input.expressions.push_back(probe_expression(address));
        }
        NvrtcOutput output = nvrtc.compile(input);
        const auto in_log = [&](const std::string& text) {
            return output.log.find(text) != std::string::npos;
        };
        if (output.ok() || addresses.empty() || !in_log("__nv_name_map")) {
            return {std::move(output), std::move(addresses)};
        }
        const auto is_blamed = [&](const std::string& address) {
            return in_log(probe_expression(address)) || in_log(' ' + address + '\n');
        };
        if (std::erase_if(addresses, is_blamed) == 0) {
            addresses.clear();
        }
    }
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
    for (EntryPoint& entry : read_entry_points(pass.output.ptx)) {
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

} // namespace

Module compile_cuda_cpp(const Nvrtc& nvrtc, const plugin::Sources& sources,
                        std::vector<std::string> options) {
    // The probe comes first, where the program's macros can't touch it.
    NvrtcInput input{.name = sources.name(0),
                     .source = std::string(probe_prelude()) + sources.text(0),
                     .options = std::move(options)};
    std::vector<Declaration> declarations;
    for (std::size_t file = 0; file < sources.count(); ++file) {
        if (file != 0) {
            input.headers.push_back({sources.name(file).c_str(), sources.text(file).c_str()});
        }
        std::ranges::move(scan_declarations(sources.text(file)), std::back_inserter(declarations));
    }

    // The kernels must be named before the compile, so the text's are the first guess.
    std::vector<std::string> guesses;
    for (const Declaration& declaration : declarations) {
        if (!declaration.is_template && std::ranges::count(guesses, '&' + declaration.name) == 0) {
            guesses.push_back('&' + declaration.name);
        }
    }
    Pass pass = compile_asking(nvrtc, input, std::move(guesses));

    // Overloads, instances and what macros made take a second compile.
    std::vector<std::string> addresses = pass.addresses;
    for (const EntryPoint& entry : read_entry_points(pass.output.ptx)) {
        if (pass.probe_of(entry.symbol) == nullptr) {
            addresses.push_back(address_of_symbol(entry.symbol));
        }
    }
    if (addresses.size() > pass.addresses.size()) {
        pass = compile_asking(nvrtc, std::move(input), std::move(addresses));
    }
    std::vector<Module::Kernel> kernels = describe_kernels(pass, declarations);
    std::vector<Diagnostic> diagnostics = parse_log(pass.output.log);
    return {std::move(pass.output), std::move(kernels), std::move(diagnostics)};
}

} // namespace kiln::cuda
