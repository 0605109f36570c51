#pragma once

#include "compiler/tree/tree.hpp"
#include "cuda/translate/library.hpp"

#include <unordered_set>

namespace kiln::cuda {

/// What the program's own things, and its types, are called in CUDA C++. Names stay as they are
/// unless C++, CUDA or the translation itself has a use for them.
class Names {
public:
    Names(const clc::Tokens& tokens, const clc::Unit& unit, Library& library);

    /// Whether C++ and CUDA leave the name to programs.
    static bool is_free(const std::string& name);

    /// A variable, a field or a label.
    std::string identifier(const std::string& name);
    std::string of(const clc::Variable& variable);
    std::string of(const clc::Function& function);
    std::string of(const clc::Record& record, const clc::Field& field);
    /// With "struct" or "union" before it.
    std::string of(const clc::Record& record);

    /// Declares `declarator`, which may be empty, as being of `type`.
    std::string declare(const clc::QualifiedType& type, const std::string& declarator);
    /// With no qualifiers of its own.
    std::string type(const clc::Type& type) { return declare({&type}, ""); }
    const clc::Type& lane_of(const clc::Type& vector) const { return *types_.number(vector.scalar); }
    /// `type` without the `const` of the object itself; the front end has checked that.
    clc::QualifiedType writable(clc::QualifiedType type);

    /// Defines the names of the built-in types that were used.
    std::string aliases() const;

private:
    std::string unused_name(std::string name);
    std::string number(const clc::Type& type);

    const clc::Unit& unit_;
    Library& library_;
    clc::Types types_;
    std::unordered_set<std::string> taken_;
    std::map<std::string, std::string> renamed_;
    std::map<const void*, std::string> own_names_;
    std::set<std::string> function_names_;
    std::set<std::string> record_names_;
    std::map<std::string, std::string> scalar_aliases_;
    std::map<std::string, std::string> vector_aliases_;
};

} // namespace kiln::cuda
