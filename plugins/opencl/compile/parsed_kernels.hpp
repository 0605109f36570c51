#pragma once

#include "backend_kit/front_end_log.hpp"
#include "compiler/preprocess/language_options.hpp"

#include <kiln/signature.hpp>

#include <set>

namespace kiln::opencl {

/// What Kiln's front end can tell of a program's kernels. The defaults are for a program that it
/// couldn't read.
struct ParsedKernels {
    std::vector<Signature> signatures{};
    /// The names of the kernels whose launches may be split; see EntryPoint.
    std::set<std::string> splittable{};
    /// Whether any kernel may have `reqd_work_group_size`.
    bool may_require_group_size = true;
    kit::FrontEndLog log{};
    /// See kit::hidden_variables.
    std::vector<Variable> variables{};
};

ParsedKernels parse_kernels(clc::Tokens tokens, const clc::LanguageOptions& language);

} // namespace kiln::opencl
