#pragma once

#include <kiln/signature.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace kiln::cuda {

/// The text that must come before a program whose kernels are probed.
std::string_view probe_prelude();

/// The name expression that reveals the parameters of the kernel that `address` points to.
std::string probe_expression(std::string_view address);

/// The parameters, without their names, from the symbol of such an expression. Those that it can't
/// make out are of unknown kind.
std::vector<Parameter> read_probe(const std::string& symbol);

} // namespace kiln::cuda
