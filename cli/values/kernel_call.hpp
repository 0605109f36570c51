#pragma once

#include "cli/options.hpp"
#include "cli/values/run_value.hpp"

/// The launch that a command line describes. All throw UsageError.
namespace kiln::cli {

Range parse_range(const Options& options);

/// NAME=VALUE, or an error that shows `form`.
std::pair<std::string, std::string> split_assignment(const std::string& text, const char* form);

/// The index of a parameter that is a buffer or an image.
std::size_t find_buffer(const Signature& kernel, const std::string& name);

/// One for each parameter.
std::vector<RunValue> read_values(const Queue& queue, const Signature& kernel,
                                  const Options& options);
std::vector<Argument> arguments_of(const std::vector<RunValue>& values);

} // namespace kiln::cli
