#pragma once

#include "compiler/emit/cpp/expressions.hpp"
#include "compiler/emit/statements.hpp"

namespace clc::cpp {

/// Writes statements and declarations as C++.
class Statements final : public StatementWriter {
public:
    Statements(Listing& out, CppNames& names, DeviceCode& device_code, Expressions& expressions)
        : StatementWriter(out, names), out_(out), names_(names), device_code_(device_code),
          expressions_(expressions) {}

    /// Writes a statement expression, `({ ... })`, as a lambda that is yet to be called.
    void lambda(const Expression& expression);
    /// Defines a variable in constant or global memory, in any scope.
    void global(const Variable& variable);
    /// Defines `kiln_set_late`, which gives those globals their values when it is first called.
    void set_late(const std::vector<const Variable*>& variables);

private:
    std::string expression(const Expression& expression, Place place) override;
    void variable(const Variable& variable, bool is_skippable) override;
    std::string loop_variable(const Variable& variable) override;
    std::string_view assembly_keyword(const Statement& statement) const override;
    void item_loop(const Statement& loop) override;
    std::string guard_of(const Statement& statement) override {
        return expressions_.rejoins().guard_of(statement);
    }
    std::string_view shared_storage() const;
    std::string initialization(const Variable& variable);
    std::string declaration(const Variable& variable);
    std::string declaration_with_value(const Variable& variable);

    Listing& out_;
    CppNames& names_;
    DeviceCode& device_code_;
    Expressions& expressions_;
};

} // namespace clc::cpp
