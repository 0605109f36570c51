#pragma once

#include "cli/wrap/cpp_names.hpp"
#include "compiler/tree/tree.hpp"

namespace kiln::cli {

/// The C++ types that match a program's OpenCL C types. Its structs and enums become members of its
/// wrapper class.
class CppTypes {
public:
    /// Claims their names in the class's `scope`.
    CppTypes(const clc::Unit& unit, CppNames& scope);

    /// Every enum and struct, with its layout asserted.
    std::string definitions() const;
    /// The type that a method takes for a kernel's parameter.
    std::string parameter(const clc::QualifiedType& type) const;
    /// A scope inside the class, in which no name may hide a type.
    const CppNames& inner_scope() const { return type_names_; }

private:
    std::string value(const clc::QualifiedType& type) const;
    std::string define(const clc::Enumeration& enumeration) const;
    std::string define(const clc::Record& record) const;

    const clc::Unit& unit_;
    CppNames type_names_;
    /// By the address of a record or an enumeration.
    std::map<const void*, std::string> names_;
    std::map<std::string, std::string> enumerators_;
};

} // namespace kiln::cli
