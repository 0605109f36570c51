// Finds the names that a program in CUDA C++ declares outside its functions. It doesn't parse C++,
// and finds some names too many. What each one is, the compiler is asked; see cuda_probe.hpp.
#pragma once

#include "compiler/preprocess/token.hpp"

#include <map>
#include <set>

namespace kiln::types {

/// The first four lists have names with their namespaces and classes, and none from a template.
struct CudaNames {
    struct Enum {
        /// Empty if it has no name, not even a typedef's.
        std::string name;
        /// Such as "ns::Side::left".
        std::vector<std::string> enumerators;
    };

    std::vector<std::string> records;
    std::vector<Enum> enums;
    std::vector<std::string> aliases;
    /// The variables that are `const` or `constexpr`.
    std::vector<std::string> constants;
    /// Every word in a struct that may be the name of a field.
    std::set<std::string> members;
    /// Those words for each struct, in order, with those of the structs inside it.
    std::vector<std::vector<std::string>> bodies;
    /// By the plain name of a struct, a template of one or an enum: the file that defines it.
    std::map<std::string, std::string> files;
};

/// The last token must be of the kind `end`.
CudaNames find_cuda_names(const clc::Tokens& tokens);

/// "Pair" for "ns::Pair<ns::Item>".
std::string plain_name(std::string_view qualified);

} // namespace kiln::types
