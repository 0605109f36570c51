#include "cli/wrap/cpp_methods.hpp"

#include "core/types/cuda_names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kiln::cli {
namespace {

/// "ns::sum" for each of its overloads and instances.
std::string family_of(const Interface::Kernel& kernel) {
    return kernel.name.substr(0, kernel.name.find_first_of("<("));
}

std::string parameter_types(const Interface::Kernel& kernel, const CppTypes& types) {
    std::string text;
    for (const Interface::Parameter& parameter : kernel.parameters) {
        text += types.parameter(parameter) + ',';
    }
    return text;
}

/// The second is a template only so that a call with `{}` for its queue means the first.
std::string method_pair(const Interface::Kernel& kernel, std::size_t index, const std::string& name,
                        const CppTypes& types) {
    CppNames scope = types.inner_scope();
    scope.claim("kernels_");
    std::vector<std::string> declared;
    std::string parameters;
    std::string arguments;
    for (const Interface::Parameter& parameter : kernel.parameters) {
        const std::string own =
            scope.claim(parameter.name.empty() ? fmt::format("argument{}", declared.size() + 1)
                                               : parameter.name);
        declared.push_back(parameter.spelling + ' ' + parameter.name);
        parameters += fmt::format(",\n        {} {}", types.parameter(parameter), own);
        const Layout& type = *parameter.type;
        const bool points_to_enum = parameter.kind == ParameterKind::buffer &&
                                    type.is(Layout::Kind::enumeration) &&
                                    type.scalar != TypeKind::boolean;
        arguments += points_to_enum
                         ? fmt::format(", kiln::wrapper::with_sign_of(kernels_[{}], {}, {})", index,
                                       declared.size() - 1, own)
                         : ", " + own;
    }
    std::string comment = fmt::format("{}({})", kernel.name.substr(0, kernel.name.find('(')),
                                      fmt::join(declared, ", "));
    std::ranges::replace_if(comment, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return fmt::format(R"(    /// kernel void {comment}
    void {name}(
        const kiln::Queue& {queue}, const kiln::Range& {range}{parameters}) const {{
        {queue}.launch(kernels_[{index}], {range}{arguments});
    }}
    /// Adds that launch to a graph, and returns its number for `Graph::set_argument`.
    template <class = void> std::size_t {name}(
        const kiln::Graph& {graph}, const kiln::Range& {range}{parameters}) const {{
        return {graph}.launch(kernels_[{index}], {range}{arguments});
    }}

)",
                       fmt::arg("comment", comment), fmt::arg("name", name),
                       fmt::arg("queue", scope.claim("queue")),
                       fmt::arg("graph", scope.claim("graph")),
                       fmt::arg("range", scope.claim("range")), fmt::arg("index", index),
                       fmt::arg("parameters", parameters), fmt::arg("arguments", arguments));
}

} // namespace

std::vector<MethodNames> claim_method_names(const Interface& interface, CppNames& scope) {
    std::map<std::string, std::set<std::string>> families;
    std::vector<MethodNames> names;
    // A kernel with a plain name comes first, so that it keeps that.
    for (const Interface::Kernel& kernel : interface.kernels) {
        families[plain_name(kernel.name)].insert(family_of(kernel));
        names.push_back({kernel.name == plain_name(kernel.name) ? scope.claim(kernel.name) : ""});
    }
    std::map<std::string, std::string> claimed;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string& name = interface.kernels[index].name;
        const std::string plain = plain_name(name);
        if (name == plain) {
            continue;
        }
        if (families[plain].size() == 1) {
            if (!claimed.contains(plain)) {
                claimed[plain] = scope.claim(plain);
            }
            names[index].plain = claimed[plain];
        }
        names[index].own = scope.claim(flat_name(name));
    }
    return names;
}

std::string define_methods(const Interface& interface, std::span<const MethodNames> names,
                           const CppTypes& types) {
    // Instances such as sum<float, 64> and sum<float, 128> can't be overloads of each other.
    std::map<std::string, int> uses;
    const auto overload = [&](std::size_t index) {
        return names[index].plain + ':' + parameter_types(interface.kernels[index], types);
    };
    for (std::size_t index = 0; index < names.size(); ++index) {
        ++uses[overload(index)];
    }
    std::string text;
    for (std::size_t index = 0; index < names.size(); ++index) {
        text += method_pair(interface.kernels[index], index, names[index].own, types);
        if (!names[index].plain.empty() && uses[overload(index)] == 1) {
            text += method_pair(interface.kernels[index], index, names[index].plain, types);
        }
    }
    return text;
}

} // namespace kiln::cli
