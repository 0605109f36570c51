#pragma once

#include "compiler/emit/cpp/device_code.hpp"
#include "compiler/emit/names.hpp"
#include "compiler/tree/tree.hpp"

namespace clc::cpp {

/// Spells a program's names and types in CUDA C++.
class CppNames : public Names {
public:
    CppNames(const Tokens& tokens, const Unit& unit, DeviceCode& device_code)
        : Names(tokens, unit, is_free), device_code_(device_code) {}

    /// Whether the name is not reserved by C++, CUDA or the translation.
    static bool is_free(const std::string& name);

    /// Declares `declarator`, which may be empty, as being of `type`.
    std::string declare(const QualifiedType& type, const std::string& declarator);
    /// A type's name, with no top-level qualifiers.
    std::string type(const Type& type) { return declare({&type}, ""); }
    const Type& lane_of(const Type& vector) const { return *types_.number(vector.scalar); }
    /// `type` without a top-level `const`. The parser has already refused any assignment to it.
    QualifiedType writable(QualifiedType type);

    /// The `using` declarations for the built-in types that were spelled, such as `float4`.
    std::string aliases() const;

private:
    std::string number(const Type& type);

    DeviceCode& device_code_;
    Types types_;
    std::map<std::string, std::string> scalar_aliases_;
    std::map<std::string, std::string> vector_aliases_;
};

} // namespace clc::cpp
