// The launch that a command line describes. All functions throw UsageError.
//
//     kiln run saxpy.cl saxpy --global 4 a=2 x=[1,2,3,4] y=zeros:4
#pragma once

#include "cli/options.hpp"
#include "cli/values/argument_value.hpp"
#include "cli/values/parameter_layouts.hpp"

namespace kiln::cli {

Range parse_range(const Options& options);

/// Splits NAME=VALUE. `form` is how the error message spells what was expected.
std::pair<std::string, std::string> split_assignment(const std::string& text, const char* form);

/// The index of a parameter that is a buffer or an image.
std::size_t find_buffer(const Signature& kernel, const std::string& name);

/// A value for each of the kernel's parameters, in their order. They refer to `layouts`.
std::vector<ArgumentValue> read_values(const Queue& queue, ParameterLayouts& layouts,
                                       const Options& options);
std::vector<Argument> arguments_of(const std::vector<ArgumentValue>& values);

} // namespace kiln::cli
