#include "support/devices.hpp"

using namespace test;

namespace {

std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    while (count-- > 0) {
        all += text;
    }
    return all;
}

} // namespace

TEST_CASE("What can't be translated is an error at its line, which names it", "[language]") {
    FOR_EACH(translators());
    const auto in_kernel = [](const std::string& code) {
        return "kernel void k(global int* p, global half* h, float4 v, image2d_t i) { " + code +
               " }";
    };
    using Case = std::pair<std::string, std::string>;
    const std::vector<Case> cases{
        {in_kernel("*p = h[0] * h[1];"), "'half' (cl_khr_fp16) is not supported"},
        {in_kernel("*p = work_group_reduce_add(1);"), "'work_group_reduce_add' is not declared"},
        {in_kernel("int a[*p];"), "an array's length must be an integer constant"},
        {in_kernel("int4 w = v;"), "can't convert 'float4' to 'int4'; use convert_int4"},
        {in_kernel("v.xx = 1;"), "a lane can't be assigned twice"},
        {in_kernel("v.s4 = 1;"), "'float4' has no lanes 's4'"},
        {in_kernel("v = (float4)(1, 2);"), "'float4' takes 4 values, but got 2"},
        {in_kernel("if (v > 0) {}"), "use any() or all()"},
        {in_kernel("local int* q = p;"), "the address spaces differ"},
        {in_kernel("const int c = 1; c++;"), "can't assign to what is 'const int'"},
        {in_kernel("dot(v, v.xy);"), "no form of 'dot' takes (float4, float2)"},
        {in_kernel("write_imagef(i, 0, v);"), "can't take a 'read_only image2d_t'"},
        {in_kernel("printf(\"%d\", v);"), "can't print 'float4'"},
        {in_kernel("printf(\"%d\");"), "fewer values than its format"},
        {in_kernel("*p = ({ return; 1; });"), "jumping out of a statement expression"},
        {in_kernel("goto nowhere;"), "there is no label 'nowhere'"},
        {in_kernel("int (^block)(void);"), "blocks are not supported"},
        {in_kernel("*p = " + repeated("(", 5000) + "1" + repeated(")", 5000) + ";"),
         "limit of 1024"},
        {in_kernel("*p = 1" + repeated("+*p", 5000) + ";"), "limit of 4096"},
        {in_kernel(repeated("{", 5000) + repeated("}", 5000)), "limit of 1024"},
        {in_kernel("int own; atomic_inc(&own);"), "takes a pointer to global or local memory"},
        {"extern constant int a; constant int* constant b = &a;", "declared, but not defined"},
        {"constant struct S { constant struct S* next; } s = {&s};", "back to its own address"},
        {"void f(void g(int));", "no pointers to functions"},
        {"kernel void k(image1d_t i) {}", "'read_only image1d_t' is not supported"},
        {"kernel void k(int* p) {}", "must point to global, constant or local memory"},
        {"int f(int n) { return f(n); } kernel void k() { f(1); }", "OpenCL C has no recursion"},
        {"struct S { int a : 3; };", "no bit-fields"},
        {"int counter;", "must be 'constant'"},
        subject.is_cuda()
            ? Case("constant float c = sin(1.0f);", "initialization")
            : Case(in_kernel("__asm__(\"exit;\");"), "inline assembly can't run on the host")};
    for (const auto& [code, message] : cases) {
        INFO(code.substr(0, 120));
        const auto error = error_from<kiln::CompileError>([&, &text = code] {
            subject.target().compile(kiln::Source::from_text("/*\n*/\n" + text, "bad é.cl"));
        });
        const kiln::Diagnostic& first = error.diagnostics().front();
        CHECK_THAT(first.message, has(message));
        CHECK(first.file == "bad é.cl");
        CHECK(first.line == 3);
    }
}

TEST_CASE("The translation has the user's lines, and only the built-ins that it uses",
          "[language]") {
    FOR_EACH(translators());
    const std::string text = subject.target().emit(
        "source", kiln::Source::from_text("#ifndef __CUDACC__\n\nkernel void k(global float* x) {\n"
                                          "*x = smoothstep(0, 1, *x);\n}\n#endif",
                                          "one.cl"));
    CHECK_THAT(text, has("#line 3 \"one.cl\"") && has("*x = cl::smoothstep(") && has("T clamp("));
    CHECK_THAT(text, !has("Vec") && !has("atomic") && !has("Image"));
}

TEST_CASE("Expressions and blocks just within the limits compile", "[language]") {
    FOR_EACH(translators());
    const std::string text = "kernel void k(global int* p) {" + repeated("{", 400) +
                             "*p = " + repeated("(", 400) + "1" + repeated("+p[1]", 2000) +
                             repeated(")", 400) + ";" + repeated("}", 401);
    CHECK(subject.target().compile(kiln::Source::from_text(text)).kernels.size() == 1);
}
