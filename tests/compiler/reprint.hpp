#pragma once

#include "compiler/emit/opencl/print.hpp"
#include "compiler/parse/parse.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/preprocess/preprocessor.hpp"

#include <kiln/detail/opencl_options.hpp>
#include <kiln/kiln.hpp>

namespace test {

/// An OpenCL C program after Kiln's preprocessor, parser, passes and emitter for OpenCL C. Throws
/// the first error of any of them.
inline kiln::Source reprinted(const kiln::Runtime& runtime, const kiln::Source& source,
                              const kiln::BuildOptions& options = {}) {
    const std::string text = runtime.preprocess(source, options).text;
    const clc::Tokens tokens = clc::preprocess({.main = text}).tokens;
    const auto standard =
        static_cast<clc::Standard>(kiln::detail::version_of_standard(options.standard));
    const std::unique_ptr<clc::Unit> unit = clc::parse(tokens, {.standard = standard});
    if (!unit->errors.empty()) {
        throw clc::Error(unit->errors.front());
    }
    clc::run_passes(*unit);
    return kiln::Source::from_text(clc::opencl::print(tokens, *unit), "reprinted.cl");
}

} // namespace test
