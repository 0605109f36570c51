// Clang is the reference for Kiln's OpenCL C front end: every OpenCL driver is built on it.
#pragma once

#include "compiler/preprocess/predefined.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

#include <map>
#include <sstream>

namespace test {

/// Whether the reference is installed. If not, a skip is noted.
inline bool has_clang() {
    static const bool found = run({"env", "clang-19", "--version"}).status == 0;
    if (!found) {
        skip("the comparisons with clang, which need clang-19");
    }
    return found;
}

/// Runs clang on `text`, for a device with the features that Kiln's translation has under that
/// standard. Its messages are about "in.cl", one to a line.
inline Finished run_clang(const std::string& text, const Words& options,
                          clc::Standard standard = clc::Standard::cl1_2) {
    const Folder folder;
    const clc::MacroDefinitions macros = clc::predefined_macros(standard);
    std::string extensions = "-cl-ext=-all";
    Words definitions;
    for (const std::string& feature : clc::translated_features()) {
        if (macros.contains(feature)) {
            // Of some, only clang's header knows.
            extensions += ",+" + feature;
            definitions.push_back("-D" + feature);
        }
    }
    Words command{"clang-19",
                  "--target=spir64",
                  standard == clc::Standard::cl1_2 ? "-cl-std=CL1.2" : "-cl-std=CL3.0",
                  "-cl-no-stdinc",
                  "-Xclang",
                  extensions,
                  "-Wno-everything",
                  "-ferror-limit=0",
                  "-fno-caret-diagnostics",
                  "-fshow-overloads=best",
                  folder.write("in.cl", "#line 1 \"in.cl\"\n" + text)};
    command.insert(command.end(), definitions.begin(), definitions.end());
    command.insert(command.end(), options.begin(), options.end());
    return run(command);
}

/// The same, after the header that declares the built-ins.
inline Finished run_clang_with_built_ins(const std::string& text, Words options,
                                         clc::Standard standard = clc::Standard::cl1_2) {
    options.insert(options.end(), {"-Xclang", "-finclude-default-header"});
    return run_clang(text, options, standard);
}

/// The tokens with a blank after each. Pragmas are left out.
inline std::string token_text(const clc::Preprocessed& result) {
    std::string text;
    for (const clc::Token& token : result.tokens.list) {
        text += token.kind == clc::Token::Kind::pragma ? "" : token.text + ' ';
    }
    return text;
}

inline Words lines_of(const std::string& text) {
    Words lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

/// The first error of each line of "in.cl" that has one.
inline std::map<std::size_t, std::string> errors_by_line(const Finished& clang) {
    REQUIRE(clang.status <= 1);
    std::map<std::size_t, std::string> errors;
    for (const std::string& line : lines_of(clang.err)) {
        if (const std::size_t at = line.find(" error: "); at != std::string::npos) {
            if (!line.starts_with("in.cl:")) {
                FAIL(line);
            }
            errors.emplace(std::stoul(line.substr(6)), line.substr(at + 8));
        }
    }
    return errors;
}

} // namespace test
