#pragma once

#include "expressions/formula.hpp"
#include "plans/builder.hpp"

#include <kiln/algorithms/operation.hpp>

namespace kiln::algorithms::detail {

/// Collects the macros and headers that fit a device file to a user's types and expressions. Each
/// macro's name starts with KILN_, so that it can't meet one of the user's.
class Specialisation {
public:
    /// A work-item moves `pack` neighbouring elements at once.
    Specialisation(Builder& builder, std::size_t pack);

    /// Defines KILN_`name`.
    void define(const std::string& name, Define value);
    void define(const Defines::value_type& macro) { defines_.insert(macro); }
    /// Defines the macros that elements.h lists for a `role`, such as "OUT".
    void define_type(const std::string& role, const ElementType& element);
    /// For formula.h. Its result has the role RESULT.
    void set_formula(const Formula& formula);
    /// For operation.h, which combines values of the formula's result.
    void set_operation(const Operation& operation, const ElementType& accumulator);

    Program build(const std::string& file) const;

private:
    /// The parts of elements.h's macros for one type.
    struct Storage {
        std::string type;
        std::string stored;
        std::string load = "KILN_AS_IS";
        std::string store = "KILN_AS_IS";
        std::string word{};
    };
    Storage storage_of(const ElementType& element);
    void define_struct(const ElementType& element);

    Builder& builder_;
    std::size_t pack_;
    Defines defines_;
    Headers headers_{{"definitions", ""}};
    std::vector<std::string_view> definitions_;
};

} // namespace kiln::algorithms::detail
