// Clang is the reference for Kiln's OpenCL C front end: every OpenCL driver is built on it.
#pragma once

#include "compiler/preprocess/preprocessor.hpp"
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

/// Runs clang on `text`, as OpenCL C 1.2 for a device with the extensions that Kiln's translation
/// has. Its messages are about "in.cl", one to a line.
inline Finished run_clang(const std::string& text, const Words& options) {
    const Folder folder;
    const char* const extensions =
        "-cl-ext=-all,+cl_khr_fp64,+cl_khr_3d_image_writes,+cl_khr_byte_addressable_store,"
        "+cl_khr_global_int32_base_atomics,+cl_khr_global_int32_extended_atomics,"
        "+cl_khr_local_int32_base_atomics,+cl_khr_local_int32_extended_atomics,"
        "+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics";
    Words command{"clang-19",
                  "--target=spir64",
                  "-cl-std=CL1.2",
                  "-cl-no-stdinc",
                  "-Xclang",
                  extensions,
                  "-Wno-everything",
                  "-ferror-limit=0",
                  "-fno-caret-diagnostics",
                  "-fshow-overloads=best",
                  folder.write("in.cl", "#line 1 \"in.cl\"\n" + text)};
    command.insert(command.end(), options.begin(), options.end());
    return run(command);
}

/// The same, after the header that declares the built-ins.
inline Finished run_clang_with_built_ins(const std::string& text, Words options) {
    options.insert(options.end(), {"-Xclang", "-finclude-default-header"});
    return run_clang(text, options);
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
