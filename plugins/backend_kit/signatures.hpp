#pragma once

#include "compiler/tree/tree.hpp"

#include <kiln/signature.hpp>

#include <optional>

namespace kiln::kit {

/// An OpenCL C kernel in the terms that the core checks arguments by.
Signature signature_of(const clc::Function& kernel, const clc::Tokens& tokens);

/// The layout of a type that OpenCL C itself names, such as "float4".
std::optional<Type> built_in_layout(std::string_view name);

} // namespace kiln::kit
