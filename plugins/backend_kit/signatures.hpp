#pragma once

#include "compiler/tree/tree.hpp"

#include <kiln/signature.hpp>

#include <optional>

namespace kiln::kit {

/// The signature of a parsed OpenCL C kernel, which the core checks a launch's arguments against.
Signature signature_of(const clc::Function& kernel, const clc::Tokens& tokens);

/// The layout of a type that OpenCL C itself names, such as "float4".
std::optional<Type> built_in_layout(std::string_view name);

/// The variables at program scope that kernels can change. They are reported with no `entry`.
std::vector<Variable> hidden_variables(const clc::Unit& unit);

} // namespace kiln::kit
