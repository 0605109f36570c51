// Kiln has no front end for C++, so it has a compiler describe the types of a program in CUDA C++.
// The program is compiled with core/types/describe.cuh after it, and a line for each question:
//
//     kiln_describe::type<::Particle>(out);
//
// The answers are JSON, which a kernel writes into a buffer. With no device, the compiler computes
// them as the value of a variable, which is then read from the PTX.
#pragma once

#include <kiln/runtime.hpp>

#include <nlohmann/json_fwd.hpp>

#include <set>
#include <variant>

namespace kiln::types {

/// A device, or a target of the CUDA backend.
using CudaCompiler = std::variant<Device, Target>;

struct Question {
    enum class Kind : std::uint8_t { kernel, type, constant, macro };

    Kind kind;
    /// With its namespaces.
    std::string name;
    /// A kernel's, such as "(int, float*)", in case another function has its name.
    std::string parameters{};
};

/// An answer for each question. It is null where the compiler refused the question, as for a macro
/// that is no constant. `members` has the names that fields may have.
/// Throws CompileError if the program is wrong, or the question about a kernel is refused.
std::vector<nlohmann::json> ask_compiler(const CudaCompiler& compiler, const Snapshot& program,
                                         BuildOptions options, std::span<const Question> questions,
                                         const std::set<std::string>& members);

} // namespace kiln::types
