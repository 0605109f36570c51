#pragma once

#include <string>
#include <string_view>

namespace clc {

/// Wave keeps the first definition of a macro, where compilers take the last. So each `#define` is
/// given this prefix before its name, and a hook moves the definition to the real name.
inline constexpr std::string_view define_prefix = "clc_define_";

/// `text` as Wave should see it, with every line in its place: definitions have the prefix, and
/// comments, whose bytes Wave is strict about, are blank.
std::string prepare_for_wave(std::string_view text);

/// Counts what makes Wave's parser for conditions recurse.
class ConditionDepth {
public:
    /// Takes the next part of a condition. Throws std::runtime_error past the limit.
    void add(std::string_view text);

private:
    std::size_t brackets_ = 0;
    std::size_t operators_ = 0;
};

} // namespace clc
