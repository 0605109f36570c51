#pragma once

#include <clc/type.hpp>

namespace clc {

struct KernelDeclaration {
    std::string name;
    /// A function type, which holds the parameters.
    const Type* type;
    Location location;
};

/// The kernels that a program defines. Only declarations are read, and one that can't be understood
/// is passed over, so a kernel may be missing; those that are there are right.
std::vector<KernelDeclaration> read_kernels(const Tokens& tokens, Types& types);

} // namespace clc
