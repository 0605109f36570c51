#pragma once

#include "compiler/emit/names.hpp"

namespace clc::opencl {

/// Spells types, and the declarations of things that have them, in OpenCL C.
class Declarations {
public:
    Declarations(const Tokens& tokens, const Unit& unit);

    Names& names() { return names_; }

    /// Declares `declarator`, which may be empty, as being of `type`.
    std::string declare(const QualifiedType& type, const std::string& declarator);
    /// A type's name, with no top-level qualifiers.
    std::string type(const Type& type) { return declare({&type}, ""); }
    /// A variable's declaration, with no value and no semicolon.
    std::string variable(const Variable& variable);

    /// Defines a struct or a union with the layout that it has in the tree.
    std::string record(const Record& record);
    /// The typedefs that the declarations so far rely on. Only a typedef can lower an alignment, or
    /// make a vector that has no name.
    const std::string& typedefs() const { return typedefs_; }

private:
    std::string typedef_of(const std::string& type, const std::string& attribute);

    Names names_;
    bool is_modern_;
    std::map<std::string, std::string> typedef_names_;
    std::string typedefs_;
};

} // namespace clc::opencl
