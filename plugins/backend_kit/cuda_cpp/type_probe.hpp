// A probe makes the compiler tell the types of a kernel's parameters. It is an instance of an empty
// kernel template, whose template arguments describe those parameters. The compiler gives the
// instance's symbol, and demangling that reads them back. For `void f(const real* x)`:
//
//     kiln_probe_anchor<kiln_probe_list<
//         kiln_probe_parameter<float const*, float, 4, 4, true, true>>>
//
// The templates are in type_probe.cuh.
#pragma once

#include <kiln/signature.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace kiln::kit {

/// The text that must come before a program whose kernels are probed.
std::string_view probe_prelude();

/// The probe for the kernel or variable at `address`, such as "&f", as a C++ expression.
std::string probe_expression(std::string_view address);

/// The parameters, without their names, from a probe's symbol. Those that it can't make out are of
/// unknown kind.
std::vector<Parameter> read_probe(const std::string& symbol);

} // namespace kiln::kit
