// What OpenCL drivers refuse, or read in another way than CUDA does.
#include "support/devices.hpp"

using namespace test;

namespace {

kiln::Source on_line_two(const std::string& expression) {
    return kiln::Source::from_text(
        "kernel void k(global float* out, float x, double d, int i, uint u, long l, uchar byte, "
        "uchar2 bytes, int2 ints, float2 reals) {\n" +
            expression + ";\n}",
        "lenient.cl");
}

} // namespace

TEST_CASE("What drivers refuse is an error if it would drop a fraction or cut a value",
          "[language]") {
    FOR_EACH(translators());
    const std::vector<std::pair<std::string, std::string>> cases{
        {"abs(-2.5f)", "would lose its fraction; use fabs"},
        {"abs_diff(x, 1.0f)", "use fabs(a - b)"},
        {"clamp(x, 0, 1)", "the types of clamp(float, float, float)"},
        {"clamp(d, 0, 255)", "the types of clamp(double, double, double)"},
        {"clamp(i, 0, 0.5f)", "argument 3 would lose its fraction"},
        {"clamp(l, 0, 255)", "argument 1 would be cut; give the arguments the types of clamp(long"},
        {"clamp(get_global_id(0), 0, 9)", "argument 1 would be cut"},
        {"max(-1, u)", "argument 1 would be cut"},
        {"mul24(x, x)", "cast it if that is meant"},
        {"select(1, 2, l)", "argument 3 would be cut"},
        {"bytes < 300", "would be cut; widen the vector with convert_int2"},
        {"bytes == -1", "would be cut"},
        {"bytes / 256", "would be cut"},
        {"bytes && 256", "would be cut"},
        {"bytes + i", "would be cut"},
        {"bytes *= byte + byte", "would be cut"},
        {"i ? bytes : 1000", "would be cut"},
        {"ints < 0x100000000L", "convert_long2"},
        {"ints < 3000000000u", "would be cut"},
        {"reals * 1e300", "convert_double2"},
        {"reals == d", "would be cut"}};
    for (const auto& [code, advice] : cases) {
        INFO(code);
        const auto error = error_from<kiln::CompileError>(
            [&, &text = code] { subject.target().compile(on_line_two(text)); });
        CHECK_THAT(error.diagnostics().at(0).message, has(advice));
        CHECK(error.diagnostics().at(0).line == 2);
    }
}

TEST_CASE("What drivers refuse builds with a warning if it loses nothing", "[language]") {
    FOR_EACH(translators());
    // Each with the size of its result, and its value.
    const std::vector<std::tuple<std::string, int, int>> cases{
        {"pow(2.0f + i, 3.0)", 8, 8},
        {"sqrt(9 + i)", 8, 3},
        {"max(2.0f, i)", 4, 2},
        {"min(7u, 9 + i)", 4, 7},
        {"min(get_global_size(0), 5)", 8, 1},
        {"clamp((uchar)(200 + i), 0, 100)", 4, 100},
        {"clamp(300 + i, 0, 255.0f)", 4, 255},
        {"rotate(2u + i, -1)", 4, 1},
        {"((uchar2)(200 + i) + 1).x", 1, 201},
        {"((uchar2)(200 + i) < 255).x", 1, -1},
        {"((uchar2)(7 + i) & ~3).x", 1, 4},
        {"((char2)(-1 + i) & 0xF0).x", 1, -16},
        {"((uchar2)(7) * (i == 0)).x", 1, 7},
        {"((uchar2)(7) + (i & 15)).x", 1, 7},
        {"((int2)(4 + i) * 2u).x", 4, 8},
        {"((float2)(4 + i) * 0.5).x", 4, 2},
        {"((float2)(4) * (i + 0.5)).x", 4, 2}};
    std::string text = "kernel void k(global int* out, int i) {\n";
    std::vector<int> expected;
    for (const auto& [code, size, value] : cases) {
        text.append("*out++ = ").append(code).append("; *out++ = sizeof(").append(code) += ");\n";
        expected.insert(expected.end(), {value, size});
    }
    for (const auto& one : cases) {
        const std::string& code = std::get<0>(one);
        INFO(code);
        const kiln::BuildReport report = subject.target().compile(on_line_two(code));
        REQUIRE(report.diagnostics.size() == 1);
        CHECK(report.diagnostics[0].severity == kiln::Severity::warning);
        CHECK(report.diagnostics[0].line == 2);
        CHECK_THAT(report.diagnostics[0].message, has("other drivers refuse"));
    }
    if (subject.has_device) {
        const kiln::Queue queue = subject.device().queue();
        const kiln::Buffer<int> out = queue.allocate<int>(expected.size());
        queue.launch(subject.device().build(kiln::Source::from_text(text + '}')).kernel("k"),
                     {.global = 1}, out, 0);
        CHECK(queue.download(out) == expected);
    }
}

TEST_CASE("Every backend takes long long and its literals, and warns of their width",
          "[language]") {
    FOR_EACH(opencl_c_compilers());
    const kiln::Source source = kiln::Source::from_text("#if 1ULL\n"
                                                        "#define SEED 5llu\n"
                                                        "typedef unsigned long long wide;\n"
                                                        "kernel void k(global int* out) {\n"
                                                        "    long signed long three = 3;\n"
                                                        "    const wide x = three * 1UL;\n"
                                                        "    *out = x * SEED;\n"
                                                        "}\n"
                                                        "#endif\n");
    std::vector<std::size_t> lines;
    for (const kiln::Diagnostic& one : subject.target().compile(source).diagnostics) {
        if (one.message.find("128 bits on OpenCL drivers and 64 on CUDA") != std::string::npos) {
            CHECK(one.severity == kiln::Severity::warning);
            lines.push_back(one.line);
        }
    }
    CHECK(lines == std::vector<std::size_t>{3, 5, 7});
    if (subject.has_device) {
        CHECK(stored_by(subject.device(), subject.device().build(source)) == 15);
    }
}

TEST_CASE("On an OpenCL driver, a pointer to long long is not taken for one to long",
          "[language]") {
    FOR_EACH(opencl_c_compilers());
    const kiln::BuildReport report = subject.target().compile(kiln::Source::from_text(
        "typedef struct { long long x; } S; kernel void k(global S* s) { s->x = 1; }"));
    CHECK(report.kernels.at(0).parameters.at(0).element.size == (subject.translates() ? 8 : 0));
}
