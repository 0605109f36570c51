#pragma once

#include <kiln/plugin/compiler.hpp>

#include <span>

namespace kiln::kit {

void report_kernel(plugin::CompileOutput& output, const Signature& signature,
                   std::string_view entry);
void report_log(plugin::CompileOutput& output, std::string_view log,
                std::span<const Diagnostic> diagnostics);

} // namespace kiln::kit
