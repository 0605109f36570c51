#pragma once

#include <kiln/plugin/compiler.hpp>

#include <initializer_list>
#include <span>

namespace kiln::shared {

void report_kernel(plugin::CompileOutput& output, const Signature& signature,
                   std::string_view entry);
void report_log(plugin::CompileOutput& output, std::string_view log,
                std::span<const Diagnostic> diagnostics);

/// Fails if a raw option starts with one of `prefixes`. They are those that make a compiler read
/// files that the cache would know nothing of.
void refuse_file_options(std::span<const std::string> options,
                         std::initializer_list<std::string_view> prefixes);

} // namespace kiln::shared
