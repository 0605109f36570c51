#pragma once

#include <set>
#include <string>

namespace kiln::cli {

/// The names of one C++ scope.
class CppNames {
public:
    /// `wanted`, with underscores added until it is neither reserved nor taken.
    std::string claim(std::string wanted);

    static bool is_usable(const std::string& name);

private:
    std::set<std::string> taken_;
};

/// "BoxBlur" for "filters/box-blur.cl".
std::string class_name_for(const std::string& file);

/// A string literal for any bytes.
std::string cpp_string(std::string_view text);

} // namespace kiln::cli
