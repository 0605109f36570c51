#pragma once

#include "compiler/analysis/call_graph.hpp"
#include "cuda/translate/names.hpp"

namespace kiln::cuda {

/// The parameter through which a function learns the launch's range.
inline constexpr const char* range_parameter = "kiln_range";

/// Writes expressions as CUDA C++. Throws clc::Error for what can't be written.
class Expressions {
public:
    Expressions(Names& names, Library& library, const clc::CallGraph& graph)
        : names_(names), library_(library), graph_(graph) {}

    /// For a place where C++ converts a scalar as C does, such as after `return` or `=`.
    std::string value(const clc::Expression& expression);
    /// For a statement or a condition, where a comma may stand.
    std::string whole(const clc::Expression& expression);
    /// For a place where the type must be right by itself.
    std::string exact(const clc::Expression& expression);
    /// Like `value`, but it may be a list in braces.
    std::string initializer(const clc::Expression& expression);
    /// For an output of assembly, which must be the object itself.
    std::string output(const clc::Expression& expression) { return object(expression).text; }

private:
    /// C++ text, and how tightly its outermost operator binds.
    struct Code {
        std::string text;
        int precedence;

        /// In parentheses if it binds less tightly than `wanted`.
        std::string at(int wanted) && {
            return precedence < wanted ? '(' + text + ')' : std::move(text);
        }
    };

    Code loose_code(const clc::Expression& expression);
    Code exact_code(const clc::Expression& expression);
    Code code(const clc::Expression& expression);
    Code object(const clc::Expression& expression);
    std::string access(const std::string& function, const clc::Expression& target,
                       const clc::Type& type);
    Code literal(const clc::Expression& expression);
    Code cast(const clc::Type& type, Code operand);
    Code conversion(const clc::Expression& expression);
    Code prefix(const clc::Expression& expression);
    Code step(const clc::Expression& expression);
    Code binary(const clc::Expression& expression);
    Code right_operand(std::string_view op, const clc::Expression& left,
                       const clc::Expression& right);
    Code conditional(const clc::Expression& expression);
    Code member(const clc::Expression& expression);
    Code swizzle(const clc::Expression& expression);
    Code some_lanes(const std::string& function, const clc::Expression& swizzle,
                    const std::string& whole_vector);
    Code place(const clc::Expression& target);
    Code vector(const clc::Expression& expression);
    Code call(const clc::Expression& expression);
    Code built_in(const clc::Expression& expression);
    std::string list(const clc::Expression& expression);
    std::string arguments(const clc::Expression& expression, bool with_range);

    Names& names_;
    Library& library_;
    const clc::CallGraph& graph_;
};

} // namespace kiln::cuda
