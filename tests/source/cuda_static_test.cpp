// An instance of a template that is compiled apart would get its own copy of a function's static.
#include "support/devices.hpp"

using namespace test;

namespace {

std::vector<Subject> cuda_cpp_compilers() {
    std::vector<Subject> all = compilers();
    std::erase_if(all, [](const Subject& subject) { return !subject.is_cuda_cpp(); });
    return all;
}

kiln::Source with_function_body(const std::string& body) {
    return kiln::Source::from_text(
        "#define COUNTER(name) static int name = 5\n"
        "#define TABLE(name) static const int name[] = {3, 1, 4, 1, 5}\n"
        "__device__ __noinline__ void bump(int* a, int* b, int at) { ++*(at ? a : b); }\n"
        "__device__ __noinline__ int sum(const int* a, int n) { return n ? *a + sum(a + 1, n - 1) "
        ": 0; }\n"
        "__device__ int next(int at, int* other) { " +
            body +
            " }\n"
            "template <int N> __global__ void step(int* out) { *out = N + next(*out, out); }\n"
            "__global__ void k(int* out) { *out = next(*out, out) + sum(out, *out); }\n",
        "statics.cu");
}

} // namespace

TEST_CASE("A function's static that can change is a variable, even if it starts with a value",
          "[cuda]") {
    FOR_EACH(cuda_cpp_compilers());
    const std::string body =
        GENERATE("static int n = 5; return n++;", "COUNTER(n); return atomicAdd(&n, 1);",
                 "static int n[] = {1, 2, 3}; n[at] = 9; return n[1];",
                 "static int n = 5; bump(&n, other, at); bump(other, other, at); return n;",
                 "static const char* n = \"abc\"; return *n++;");
    INFO(body);
    const std::vector<kiln::Variable> variables =
        subject.target().compile(with_function_body(body)).variables;
    REQUIRE(variables.size() == 1);
    CHECK_THAT(variables[0].name, has("next(int, int*)::n"));
    CHECK(!variables[0].read_only);
    if (subject.has_device) {
        CHECK_THROWS_WITH(subject.device().build(with_function_body(body)).kernel("step<1>"),
                          has("its own copy of the device variable"));
    }
}

TEST_CASE("A function's table that never changes is no variable", "[cuda]") {
    FOR_EACH(cuda_cpp_compilers());
    const auto [body, debug] =
        GENERATE(std::pair("TABLE(t); return t[at];", false),
                 std::pair("static int t[] = {3, 1, 4, 1, 5}; return t[at];", false),
                 std::pair("static const int t[] = {3, 1, 4, 1, 5}; return sum(t, at);", false),
                 std::pair("static constexpr int t[] = {3, 1, 4, 1, 5}; return sum(t, at);", true));
    INFO(body);
    CHECK(subject.target().compile(with_function_body(body), {.debug = debug}).variables.empty());
}
