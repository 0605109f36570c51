#pragma once

#include "cuda/translate/expressions.hpp"
#include "cuda/translate/listing.hpp"

namespace kiln::cuda {

/// Writes statements and declarations as CUDA C++.
class Statements {
public:
    Statements(Listing& out, Names& names, Library& library, Expressions& expressions)
        : out_(out), names_(names), library_(library), expressions_(expressions) {}

    /// The statements of a block, without its braces; or any other statement.
    void contents(const clc::Statement& statement);
    /// A statement expression.
    void lambda(const clc::Expression& expression);
    /// A variable in constant memory, in any scope.
    void constant(const clc::Variable& variable);

private:
    /// `is_skippable` says that a jump may pass over it and stay in its scope.
    void statement(const clc::Statement& statement, bool is_skippable);
    void variable(const clc::Variable& variable, bool is_skippable);
    std::string private_variable(const clc::Variable& variable, bool with_value);
    void if_else(const clc::Statement& statement);
    void loop(const clc::Statement& statement);
    void label(const clc::Statement& statement, bool is_skippable);
    std::string simple(const clc::Statement& statement);
    std::string assembly(const clc::Assembly& assembly);

    Listing& out_;
    Names& names_;
    Library& library_;
    Expressions& expressions_;
};

} // namespace kiln::cuda
