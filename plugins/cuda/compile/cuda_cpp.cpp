#include "cuda/compile/cuda_cpp.hpp"

#include "backend_kit/cuda_cpp/contents.hpp"
#include "backend_kit/cuda_cpp/declarations.hpp"
#include "backend_kit/cuda_cpp/demangle.hpp"
#include "backend_kit/cuda_cpp/implicit_names.hpp"
#include "cuda/compile/build_log.hpp"
#include "cuda/compile/nvrtc_limits.hpp"
#include "cuda/compile/ptx/address_use.hpp"
#include "cuda/compile/ptx/entry_points.hpp"
#include "cuda/compile/ptx/variables.hpp"

#include <algorithm>
#include <functional>

namespace kiln::cuda {
namespace {

bool is_in_toolkit_namespace(const std::string& name) {
    return std::ranges::any_of(
        std::array{"cuda::", "std::", "cub::", "thrust::", "cooperative_groups::", "nv::"},
        [&](const char* prefix) { return name.starts_with(prefix); });
}

/// Whether a variable belongs to the compiler, its libraries or Kiln.
bool is_foreign(const PtxVariable& variable) {
    const std::string name = kit::demangle_variable(variable.symbol);
    return name.starts_with('$') || name.starts_with("__") || name.starts_with("kiln_") ||
           is_in_toolkit_namespace(name);
}

kit::CompiledSymbols symbols_of(const ToolchainOutput& output,
                                const std::vector<std::string>& expressions) {
    const auto in_log = [&](std::string_view text) {
        return output.log.find(text) != std::string::npos;
    };
    kit::CompiledSymbols symbols{.ok = output.ok(),
                                 .blames_expressions = in_log(kit::expressions_file),
                                 .expressions = output.symbols};
    for (std::size_t index = 0; index < expressions.size(); ++index) {
        // An address is also a part of its probe, and may be the start of another address.
        const bool is_probe = index % 2 != 0;
        if (in_log(is_probe ? expressions[index] : ' ' + expressions[index] + '\n')) {
            symbols.blamed.insert(index);
        }
    }
    for (const EntryPoint& entry : read_entry_points(output.ptx)) {
        // Host code that calls Thrust or CUB brings in their kernels, which only they can launch.
        if (is_in_toolkit_namespace(kit::demangle_kernel(entry.symbol).name) &&
            std::ranges::count(output.symbols, entry.symbol) == 0) {
            continue;
        }
        std::vector<std::size_t> sizes(entry.slots.size());
        std::ranges::transform(entry.slots, sizes.begin(), &EntryPoint::Slot::size);
        symbols.kernels.push_back({entry.symbol, std::move(sizes)});
    }
    for (const PtxVariable& variable : read_variables(output.ptx)) {
        if (!is_foreign(variable)) {
            symbols.variables.push_back(variable.symbol);
        }
    }
    return symbols;
}

/// Whether a variable that has no probe, such as a function's static, keeps its first value.
bool is_constant_table(const kit::CudaCppContents::DeviceVariable& found, const std::string& ptx,
                       const plugin::Sources& files) {
    const std::vector<PtxVariable> all = read_variables(ptx);
    if (std::ranges::find(all, found.symbol, &PtxVariable::symbol)->initializer.empty()) {
        return false;
    }
    const AddressUse use = use_of_address(ptx, found.symbol);
    if (use != AddressUse::handed_on) {
        return use == AddressUse::only_loaded_from;
    }
    // The PTX doesn't tell, so the text must say that it is const.
    const std::string& name = found.variable.name;
    const std::string own_name = name.substr(name.rfind(':') + 1);
    std::vector<bool> are_const;
    for (std::size_t file = 0; file < files.count(); ++file) {
        std::ranges::copy(kit::constness_of_statics(files.text(file), own_name),
                          std::back_inserter(are_const));
    }
    return !are_const.empty() && std::ranges::all_of(are_const, std::identity());
}

} // namespace

Module compile_cuda_cpp(const Toolchain& toolchain, ToolchainInput input,
                        std::span<const std::string> instances) {
    Module module;
    kit::ImplicitNames names(input.files);
    // nvcc has those names anyway.
    const bool supplies_names = !toolchain.uses_host_preprocessor();
    const kit::CudaCppContents contents = kit::find_contents(
        input.files, instances, [&](const std::vector<std::string>& expressions) {
            input.expressions = expressions;
            do {
                input.source =
                    kit::probed_source(input.files, supplies_names ? names.prelude() : "");
                module.output = toolchain.compile(input);
                module.diagnostics = parse_log(module.output.log);
                drop_false_host_variables(module.diagnostics);
                if (std::ranges::any_of(module.diagnostics, needs_nvcc)) {
                    return kit::CompiledSymbols(); // No retry could help.
                }
            } while (!module.output.ok() && supplies_names && names.add_missed(module.diagnostics));
            return symbols_of(module.output, expressions);
        });

    const std::vector<EntryPoint> entries = read_entry_points(module.output.ptx);
    for (const auto& [signature, symbol] : contents.kernels) {
        module.kernels.push_back(
            {signature, *std::ranges::find(entries, symbol, &EntryPoint::symbol)});
    }
    for (const kit::CudaCppContents::DeviceVariable& found : contents.variables) {
        if (found.is_probed || !is_constant_table(found, module.output.ptx, input.files)) {
            module.variables.push_back({found.variable, found.symbol});
        }
    }
    kit::hide_probes(module.diagnostics, instances);
    for (Diagnostic& diagnostic : module.diagnostics) {
        diagnostic.column = toolchain.uses_host_preprocessor() ? 0 : diagnostic.column;
    }
    return module;
}

} // namespace kiln::cuda
