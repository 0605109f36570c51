#pragma once

#include "compiler/emit/code.hpp"
#include "compiler/emit/opencl/declarations.hpp"
#include "compiler/emit/statements.hpp"

namespace clc::opencl {

/// Writes statements, variables and expressions as OpenCL C.
class Writer final : public StatementWriter {
public:
    Writer(Listing& out, Declarations& declarations)
        : StatementWriter(out, declarations.names()), out_(out), declarations_(declarations) {}

    void variable(const Variable& variable, bool is_skippable) override;

private:
    std::string expression(const Expression& expression, Place place) override;
    std::string loop_variable(const Variable& variable) override;
    std::string_view assembly_keyword(const Statement& /*statement*/) const override {
        return "__asm__";
    }

    /// For an argument or an initialiser, where a comma would end it.
    std::string operand(const Expression& expression);
    Code code(const Expression& expression);
    Code literal(const Expression& expression);
    Code conversion(const Expression& expression);
    Code binary(const Expression& expression);
    Code member(const Expression& expression);
    Code call(const Expression& expression);
    std::string pointer_for_built_in(const Expression& conversion);
    std::string list(const Expression& expression);
    std::string block(const Expression& expression);

    Listing& out_;
    Declarations& declarations_;
};

} // namespace clc::opencl
