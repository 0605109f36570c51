#include "support/devices.hpp"

#include <clocale>
#include <cmath>
#include <locale>

using namespace test;

namespace {

struct DecimalComma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};

kiln::Source text_for(const Subject& subject, const std::string& text) {
    return kiln::Source::from_text(text, "options" + subject.extension);
}

} // namespace

TEST_CASE("A define keeps its type and its bits", "[source]") {
    FOR_EACH(subjects());
    const kiln::Device device = subject.device();
    const kiln::BuildOptions options{.defines = {{"F", 0.1f},
                                                 {"WHOLE", 2.0f},
                                                 {"D", 1e-300},
                                                 {"I", INT32_MIN},
                                                 {"U", 1U},
                                                 {"L", std::int64_t{-1}},
                                                 {"YES", true},
                                                 {"INF", -INFINITY},
                                                 {"LIST", "1, 2"},
                                                 {"ADD(a, b)", "((a) + (b))"},
                                                 {"CALL(x)", "ADD(x)"}}};
    const auto source = text_for(
        subject, subject.storing("(F == 0.1f && sizeof(F) == 4) + 2 * (1 / WHOLE == 0.5f) + 4 * (D "
                                 "== 1e-300) + 8 * (I < 0 && sizeof(I) == 4) + "
                                 "16 * (U - 2 > 0) + 32 * (sizeof(L) == 8 && 1-L == 2) + 64 * YES "
                                 "+ 128 * (INF < -3e38f) + 256 * (CALL(LIST) == 3)"));
    CHECK(stored_by(device, device.build(source, options)) == 511);
}

TEST_CASE("A define means the same in a decimal-comma locale", "[source]") {
    const std::locale before =
        std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
    const kiln::Define fraction = 0.1f;
    const kiln::Define large = 1'234'567;
    std::locale::global(before);
    CHECK(fraction.text() == "0.1f");
    CHECK(large.text() == "1234567");
}

TEST_CASE("A define that would spill out of its line is refused", "[source]") {
    const Subject subject = compilers().back();
    const auto refusal = [&](const kiln::BuildOptions& options) {
        return message_from<kiln::ArgumentError>(
            [&] { subject.target().compile(text_for(subject, ""), options); });
    };
    CHECK_THAT(refusal({.defines = {{"A", "1\n#include <x>"}}}), has("one line"));
    CHECK_THAT(refusal({.defines = {{"A", "1 \\"}}}), has("backslash"));
    CHECK_THAT(refusal({.defines = {{"A", "1 /*"}}}), has("comment"));
    CHECK_THAT(refusal({.defines = {{"1A", 1}}}), has("not a macro name"));
    CHECK_THAT(refusal({.undefines = {"A B"}}), has("not a macro name"));
}

TEST_CASE("A build's options win over the configuration's", "[source]") {
    FOR_EACH(subjects());
    kiln::Config config = kiln::Config::defaults();
    config.build = {.defines = {{"A", 1}, {"B", 20}, {"C", 300}}, .warnings_as_errors = true};
    const kiln::Device device = subject.device(kiln::Runtime(config));
    const auto source = text_for(subject, "#warning hello\n#ifndef C\n#define C 0\n#endif\n" +
                                              subject.storing("A + B + C"));
    CHECK(stored_by(device, device.build(source, {.defines = {{"B", 40}},
                                                  .undefines = {"C"},
                                                  .warnings_as_errors = false})) == 41);
    CHECK_THROWS_WITH(device.build(source), has("options" + subject.extension + ":1:") &&
                                                has("hello [warnings are errors]"));
}

TEST_CASE("Raw options reach their own backend only, and may not name files", "[source]") {
    FOR_EACH(compilers());
    const bool is_cuda = subject.is_cuda();
    const std::string own = subject.backend();
    const auto source = text_for(subject, "#if RAW != 7\n#error no\n#endif\n");
    const auto compile = [&](const std::string& option) {
        subject.target().compile(
            source,
            {.raw_options = {{own, {option}}, {is_cuda ? "opencl" : "cuda", {"--nonsense"}}}});
    };
    CHECK_NOTHROW(compile("-DRAW=7"));
    CHECK_THROWS_AS(compile("--nonsense"), kiln::CompileError);
    if (subject.translates()) {
        CHECK_THROWS_WITH(compile("-DOTHER=1 -DRAW=7"), has("one whole argument"));
    }
    CHECK_THROWS_WITH(compile("-I/tmp"), has("include_roots"));
    CHECK_THROWS_WITH(compile("-include x.h"), has("include_roots"));
}

TEST_CASE("Fast math, debug and line information give working programs", "[source]") {
    FOR_EACH(subjects());
    const kiln::Device device = subject.device();
    const auto source = text_for(
        subject, "#ifdef __FAST_RELAXED_MATH__\n#define FAST 10\n#else\n#define FAST 0\n#endif\n" +
                     subject.storing("FAST + 1"));
    CHECK(stored_by(device, device.build(source, {.fast_math = true})) ==
          (subject.is_cuda_cpp() ? 1 : 11));
    CHECK(stored_by(device, device.build(source, {.debug = true})) == 1);
    CHECK(stored_by(device, device.build(source, {.line_info = true})) == 1);
}

TEST_CASE("The options show in the PTX", "[source]") {
    FOR_EACH(compilers());
    if (subject.is_cuda()) {
        const auto ptx = [&](const kiln::BuildOptions& options) {
            return subject.target().emit(
                "ptx", text_for(subject, subject.storing("out[1] / out[2]", "float")), options);
        };
        CHECK_THAT(ptx({}), has("div.") && !has("div.approx") && !has(".loc\t"));
        CHECK_THAT(ptx({.fast_math = true}), has("div.approx"));
        CHECK_THAT(ptx({.line_info = true}), has(".loc\t") && has("options" + subject.extension));
        CHECK_THAT(ptx({.debug = true}), has(", debug"));
    }
}
