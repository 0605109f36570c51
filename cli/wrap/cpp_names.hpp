#pragma once

#include <map>
#include <set>
#include <string>

namespace kiln::cli {

/// The names of one C++ scope.
class CppNames {
public:
    /// `wanted`, with underscores added until it is neither reserved nor taken.
    std::string claim(std::string wanted);
    /// Takes that very name, and returns true, if it is free.
    bool try_claim(const std::string& name);
    const std::set<std::string>& taken() const { return taken_; }

    static bool is_usable(const std::string& name);

private:
    std::set<std::string> taken_;
};

/// Plain names for those of C++, which have namespaces and template arguments.
class ShortNames {
public:
    void add(const std::string& qualified);
    /// "Pair" for "ns::Pair<float>", or "ns_Pair_float" if another name would be "Pair" too.
    std::string of(const std::string& qualified) const;

private:
    std::map<std::string, std::set<std::string>> by_plain_name_;
};

/// "ns_scale_float_ptr" for "ns::scale(float*)".
std::string flat_name(std::string_view qualified);

/// `name_space` may be empty.
std::string in_namespace(const std::string& text, const std::string& name_space);

/// "BoxBlur" for "filters/box-blur.cl".
std::string class_name_for(const std::string& file);

/// A string literal for any bytes.
std::string cpp_string(std::string_view text);

} // namespace kiln::cli
