#pragma once

#include "compiler/emit/cpp/device_code.hpp"
#include "compiler/emit/names.hpp"
#include "compiler/tree/tree.hpp"

namespace clc::cpp {

/// What a program's things, and its types, are called in CUDA C++.
class CppNames : public Names {
public:
    CppNames(const Tokens& tokens, const Unit& unit, DeviceCode& device_code)
        : Names(tokens, unit, is_free), device_code_(device_code) {}

    /// Whether C++ and CUDA leave the name to programs.
    static bool is_free(const std::string& name);

    /// Declares `declarator`, which may be empty, as being of `type`.
    std::string declare(const QualifiedType& type, const std::string& declarator);
    /// With no qualifiers of its own.
    std::string type(const Type& type) { return declare({&type}, ""); }
    const Type& lane_of(const Type& vector) const { return *types_.number(vector.scalar); }
    /// `type` without the `const` of the object itself; the front end has checked that.
    QualifiedType writable(QualifiedType type);

    /// Defines the names of the built-in types that were used.
    std::string aliases() const;

private:
    std::string number(const Type& type);

    DeviceCode& device_code_;
    Types types_;
    std::map<std::string, std::string> scalar_aliases_;
    std::map<std::string, std::string> vector_aliases_;
};

} // namespace clc::cpp
