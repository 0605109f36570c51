// The C++ types that match a program's types. Two wrappers must share a struct that they get from
// one header, though each header is made alone. So a type is defined in a *holder*, a struct that
// is named after a hash of the definition and of the file that has it:
//
//     #ifndef KILN_TYPE_4F1C
//     #define KILN_TYPE_4F1C
//     struct kiln_type_4f1c { struct Particle { ... }; };
//     #endif
//     class Move { using Particle = ::kiln_type_4f1c::Particle; ... };
//
// Another field, layout or file gives another holder, and so another type.
#pragma once

#include "cli/program_types.hpp"
#include "cli/wrap/cpp_names.hpp"

#include <kiln/snapshot.hpp>

#include <map>

namespace kiln::cli {

class CppTypes {
public:
    /// Claims the names of the types and their enumerators in the class's `scope`. The holders of
    /// the program's first file go in `name_space`; those of its headers are global.
    CppTypes(const Interface& interface, const Snapshot& sources, std::string name_space,
             CppNames& scope);

    /// The definitions, with their layouts asserted. They stand outside any namespace.
    const std::string& holders() const { return holders_; }
    /// What follows the class's name in its definition.
    const std::string& bases() const { return bases_; }
    /// The lines of the class that name them.
    const std::string& members() const { return members_; }
    /// Each enumerator among those members, with its enum.
    const std::vector<std::pair<std::string, std::string>>& enumerators() const {
        return enumerators_;
    }

    /// A type, as the class spells it.
    std::string value(const Layout& type) const;
    /// The type that a method takes for a kernel's parameter.
    std::string parameter(const Interface::Parameter& parameter) const;
    /// A scope inside the class, in which no name may hide a type.
    const CppNames& inner_scope() const { return type_names_; }

private:
    /// A type, as it is spelled anywhere. The first call for a struct or an enum defines it.
    std::string qualified(const Layout& type);
    std::string hold(const Layout& type, const std::string& definition);
    void add_enumerators(const Layout& enumeration, const ShortNames& short_names, CppNames& scope);

    const Snapshot& sources_;
    std::string name_space_;
    CppNames type_names_;
    std::map<const Layout*, std::string> in_class_;
    std::map<const Layout*, std::string> qualified_;
    std::string holders_;
    std::string bases_;
    std::string members_;
    std::vector<std::pair<std::string, std::string>> enumerators_;
};

/// A number's type, such as "std::uint8_t".
std::string cpp_scalar(TypeKind scalar);
/// An integer that is extended by its sign, as a literal.
std::string cpp_integer(TypeKind scalar, std::uint64_t value);

} // namespace kiln::cli
