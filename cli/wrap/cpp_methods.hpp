#pragma once

#include "cli/wrap/cpp_types.hpp"

#include <span>

namespace kiln::cli {

/// What a kernel's methods are called. In C++, "ns::sum<float>" is `ns_sum_float`, and also `sum`
/// unless a call of that could mean another kernel.
struct MethodNames {
    std::string own;
    /// Empty if it has only one name.
    std::string plain{};
};

/// The names for each kernel, which it claims in `scope`.
std::vector<MethodNames> claim_method_names(const Interface& interface, CppNames& scope);

/// For each kernel and each of its names, a method that takes a queue and one that takes a graph.
std::string define_methods(const Interface& interface, std::span<const MethodNames> names,
                           const CppTypes& types);

} // namespace kiln::cli
