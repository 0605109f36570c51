#include "cuda/compile/cuda_cpp/variables.hpp"

#include "cuda/compile/cuda_cpp/declarations.hpp"
#include "cuda/compile/cuda_cpp/demangle.hpp"
#include "cuda/compile/cuda_cpp/type_probe.hpp"
#include "cuda/compile/ptx/address_use.hpp"

#include <algorithm>
#include <functional>

namespace kiln::cuda {
namespace {

/// Whether a variable that has no probe, such as a function's static, keeps its first value.
bool is_constant_table(const PtxVariable& variable, const std::string& name,
                       const ProbedCompile& compiled, const plugin::Sources& files) {
    if (variable.initializer.empty()) {
        return false;
    }
    const AddressUse use = use_of_address(compiled.output.ptx, variable.symbol);
    if (use != AddressUse::handed_on) {
        return use == AddressUse::only_loaded_from;
    }
    // The PTX doesn't tell, so the text must say that it is const.
    const std::string own_name = name.substr(name.rfind(':') + 1);
    std::vector<bool> are_const;
    for (std::size_t file = 0; file < files.count(); ++file) {
        std::ranges::copy(constness_of_statics(files.text(file), own_name),
                          std::back_inserter(are_const));
    }
    return !are_const.empty() && std::ranges::all_of(are_const, std::identity());
}

} // namespace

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

std::vector<Module::DeviceVariable> describe_variables(const ProbedCompile& compiled,
                                                       const plugin::Sources& files) {
    std::vector<Module::DeviceVariable> variables;
    for (const PtxVariable& found : own_variables(compiled.output.ptx)) {
        const std::string* const probe = compiled.probe_of(found.symbol);
        // A probe describes a variable as one parameter that points to it.
        const std::vector<Parameter> pointer =
            probe != nullptr ? read_probe(*probe) : std::vector<Parameter>();
        const std::string name = demangle_variable(found.symbol);
        if (pointer.size() == 1) {
            variables.push_back({{name, pointer[0].element, pointer[0].read_only}, found.symbol});
        } else if (!is_constant_table(found, name, compiled, files)) {
            variables.push_back({{name}, found.symbol});
        }
    }
    return variables;
}

} // namespace kiln::cuda
