#include "compiler/clang.hpp"
#include "compiler/preprocess/predefined.hpp"
#include "compiler/preprocess/preprocessor.hpp"

#include <random>
#include <regex>
#include <span>

using namespace test;

namespace {

/// Writes programs of macros that call, quote and paste each other, and conditions on them.
class RandomMacros {
public:
    explicit RandomMacros(unsigned seed) : random_(seed) {}

    std::string program() {
        std::string text;
        for (const char* const head :
             {"A ", "B ", "E ", "F(x) ", "G(x, y) ", "N() ", "V(x, ...) ", "W(y...) "}) {
            const std::string_view name = head;
            text += "#undef " + std::string(1, name[0]) + "\n#define " + head + body(name) + '\n';
        }
        text += "#if " + condition(3) + "\nyes\n#elif " + condition(2) + "\nperhaps\n#endif\n";
        for (int count = 0; count < 3; ++count) {
            text += calls({"p", "q", "1", "\"s\\n\"", "+"}, 3) + ";\n";
        }
        return text;
    }

private:
    bool chance(unsigned in) { return random_() % in == 0; }
    std::string pick(const Words& words) { return words[random_() % words.size()]; }

    std::string calls(const Words& leaves, int depth) {
        std::string text;
        for (auto count = random_() % 4; count > 0; --count) {
            const std::string name = pick({"A", "B", "E", "F", "G", "N", "V", "W", "", "", ""});
            text += name.empty() ? pick(leaves) : name;
            if (name > "E" && depth > 0 && !chance(5)) {
                const bool takes_two = name == "G" || (name > "N" && chance(2));
                text += pick({"(", " ("}) + (name == "N" ? "" : calls(leaves, depth - 1));
                text += (takes_two ? "," + calls(leaves, depth - 1) : "") + ')';
                text += pick({"", " "});
            } else {
                text += ' ';
            }
        }
        return text;
    }

    std::string body(std::string_view head) {
        Words leaves{"p", "2", "-"};
        const auto add = [&](char in_head, const Words& more) {
            if (head.find(in_head) != std::string_view::npos) {
                leaves.insert(leaves.end(), more.begin(), more.end());
            }
        };
        add('x', {"x", "x", "#x", "x##A"});
        add('y', {"y", "y", "#y"});
        add('G', {"x ## y"});
        add('V', {"__VA_ARGS__", "#__VA_ARGS__", "(p , ## __VA_ARGS__)", "__VA_OPT__(x q)"});
        return head[0] == 'E' ? "" : calls(leaves, 2);
    }

    std::string condition(int depth) {
        if (depth == 0) {
            return pick({"0", "1", "7", "3u", "0xFFFFFFFFFFFFFFFF", "'a'", "true", "false",
                         "unknown", "defined A", "defined(unknown)", "017", "4294967296L"});
        }
        if (chance(4)) {
            return pick({"- ", "+ ", "~", "!"}) + condition(depth - 1);
        }
        std::string text = '(' + condition(depth - 1);
        if (chance(5)) {
            return text + pick({" << 3)", " >> 2)", " << 40)", " / 3)", " % 5)", " / -2)"});
        }
        const std::string op =
            pick({"+", "-", "*", "<", ">", "<=", ">=", "==", "!=", "&", "|", "^", "&&", "||", "?"});
        text += ' ' + op + ' ' + condition(depth - 1);
        return text + (op == "?" ? " : " + condition(depth - 1) : "") + ')';
    }

    std::mt19937 random_;
};

/// Clang's macros that Kiln leaves undefined on purpose.
const std::vector<std::pair<const char*, const char*>> macros_left_out{
    {"__(clang|llvm|GNUC|GXX|VERSION|STRICT_ANSI|OPTIMIZE|NO_MATH|PRAGMA|CONSTANT_CF|OBJC|ELF|SPIR|"
     "USER_LABEL|BIGGEST|STDC_UTF|STDC_EMBED).*|_OPENCL_.*|__(conv|half|purefn)",
     "they name clang, its header or its target, and programs would then use its extensions"},
    {"__(CLANG_|GCC_|ATOMIC_|MEMORY_SCOPE|OPENCL_MEMORY|FPCLASS).*",
     "they are the operands of clang's own built-ins"},
    {"__(U?INT\\d+_|U?INT_(FAST|LEAST)|U?INT(MAX|PTR)_|CHAR\\d+_|W(CHAR|INT)_|SIG_ATOMIC|L?DBL_|"
     "FLT|"
     "DECIMAL|BITINT|PTRDIFF_MAX|SIZEOF_W).*|__[A-Z]+_(WIDTH|FMT.)__",
     "they serve the headers of a C library, which OpenCL C doesn't have"},
    {"__(SIZEOF_)?LONG_(LONG|DOUBLE).*", "OpenCL C reserves these types"},
    {"CLK_(DEPTH|DEPTH_STENCIL|UNORM_INT24)", "they belong to extensions that the device lacks"},
    {"HALF_\\w+|M_\\w+_H", "they are constants in Kiln, so that a program may use the names"},
    {"__opencl_subgroup_builtins", "only clang's header reads it"},
    {"as_\\w+", "they are functions in Kiln, and compared as such"}};

/// Kiln's macros that clang leaves to the driver.
const std::set<std::string> macros_of_the_driver{
    "__OPENCL_VERSION__", "FP_FAST_FMA", "FP_FAST_FMAF", "FP_FAST_FMA_HALF",
    // Clang has these from OpenCL C 2.0 on; Kiln's images have such orders under every standard.
    "CLK_sRGB", "CLK_sRGBx", "CLK_sRGBA", "CLK_sBGRA", "CLK_ABGR"};

} // namespace

TEST_CASE("Random macros and conditions give clang's tokens", "[clang]") {
    if (!has_clang()) {
        return;
    }
    // Clang reads all that Kiln takes in one run, and a sample of the rest one by one.
    Words taken;
    Words refused;
    std::string joined;
    for (unsigned seed = 0; seed < 3000; ++seed) {
        const std::string program = RandomMacros(seed).program();
        const bool is_refused = clc::preprocess({.main = program}).error.has_value();
        (is_refused ? refused : taken).push_back(program);
        joined += is_refused ? "" : program + "@\n";
    }
    REQUIRE(taken.size() > 1500);
    const Finished clang = run_clang(joined, {"-E", "-P"});
    CHECK(clang.err.substr(0, 2000).empty());
    std::istringstream outputs(clang.out);
    std::string output;
    for (const std::string& program : taken) {
        std::getline(outputs, output, '@');
        INFO(program);
        CHECK(token_text(clc::preprocess({.main = program})) ==
              token_text(clc::preprocess({.main = output})));
    }
    for (const std::string& program : std::span(refused).first(30)) {
        INFO(program);
        CHECK(run_clang(program, {"-E"}).status == 1);
    }
}

TEST_CASE("The predefined macros are clang's, in name, type and value", "[clang]") {
    if (!has_clang()) {
        return;
    }
    std::map<std::string, std::string> own;
    for (const auto& [head, value] : clc::predefined_macros()) {
        own[head.substr(0, head.find('('))] = head.ends_with(')') ? "" : value;
    }
    Words checks;
    for (const std::string& line : lines_of(run_clang_with_built_ins("", {"-E", "-dM"}).out)) {
        const std::string name = line.substr(8, line.find_first_of(" (", 8) - 8);
        const auto macro = own.extract(name);
        INFO(line);
        CHECK((!macro.empty() || std::ranges::any_of(macros_left_out, [&](const auto& entry) {
            return std::regex_match(name, std::regex(entry.first));
        })));
        // A NaN equals nothing, and two null pointers are no integer constant.
        if (macro.empty() || macro.mapped().empty() || name == "NAN" || name == "NULL") {
            continue;
        }
        const std::string& value = macro.mapped();
        checks.push_back(std::string("__builtin_types_compatible_p(__typeof__(").append(name));
        checks.back().append("), __typeof__(").append(value).append("))");
        if (!name.ends_with("_TYPE__")) {
            checks.back().append(" && ").append(name).append(" == ").append(value);
        }
    }
    for (const auto& [name, value] : own) {
        CHECK(macros_of_the_driver.count(name) == 1);
    }
    std::string text;
    for (const std::string& check : checks) {
        text += "_Static_assert(" + check + ", \"\");\n";
    }
    CHECK(checks.size() > 140);
    for (const auto& [line, message] :
         errors_by_line(run_clang_with_built_ins(text, {"-fsyntax-only"}))) {
        FAIL_CHECK(checks.at(line - 1) << ": " << message);
    }
}

TEST_CASE("The preprocessor has no macro of its own that clang lacks", "[clang]") {
    if (!has_clang()) {
        return;
    }
    std::string text;
    for (const char* const name : {"__cplusplus",
                                   "__CUDACC__",
                                   "__CUDA_ARCH__",
                                   "__LINE__",
                                   "__FILE__",
                                   "__FILE_NAME__",
                                   "__BASE_FILE__",
                                   "__INCLUDE_LEVEL__",
                                   "__COUNTER__",
                                   "__DATE__",
                                   "__TIME__",
                                   "true",
                                   "__has_include",
                                   "__has_builtin",
                                   "__has_constexpr_builtin",
                                   "__has_feature",
                                   "__has_extension",
                                   "__has_attribute",
                                   "__has_c_attribute",
                                   "__has_declspec_attribute",
                                   "__has_warning",
                                   "__VA_ARGS__"}) {
        text.append("#ifdef ").append(name).append("\nhas").append(name).append("\n#endif\n");
    }
    const std::string expected = run_clang(text, {"-E", "-P"}).out;
    CHECK(token_text(clc::preprocess({.main = text, .macros = clc::predefined_macros()})) ==
          token_text(clc::preprocess({.main = expected})));
}
