#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace piglit {

/// One `[test]`, with the settings of `[config]` that it doesn't override.
struct Test {
    std::map<std::string, std::string> settings;
    /// The values of its `arg_in` and `arg_out` lines.
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;

    /// Empty if it is not set.
    std::string setting(const std::string& key) const;
};

struct Description {
    Test config;
    std::vector<Test> tests;
    /// The text of `[program source]`, if there is that section.
    std::string source;
};

/// Reads a .program_test file, or the comment in a .cl file. Throws std::runtime_error.
Description read_description(const std::filesystem::path& file);

std::vector<std::string> words_of(const std::string& text);

} // namespace piglit
