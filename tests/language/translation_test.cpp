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
        {in_kernel("*p = h[0] % 2;"), "'%' can't be applied to 'half' and 'int'"},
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
        {in_kernel("while (({ return; 1; })) {}"), "a jump out of a loop's head"},
        {in_kernel("switch (*p) { case 1 ... 5: case 5:; }"), "overlaps an earlier one"},
        {in_kernel("enqueue_kernel(0);"), "enqueueing from the device is not supported"},
        {in_kernel("__generic int* q;"), "needs the standard CL2.0 or CL3.0"},
        {in_kernel("extern constant int e; *p = e;"), "declared, but not defined"},
        {"kernel void k(read_only pipe int p) {}", "pipes are not supported"},
        {"_Static_assert(sizeof(half) == 4, \"why\");", "a static assertion failed: why"},
        {"enum E : char { e = 200 };", "doesn't fit in 'char'"},
        {"typedef int V __attribute__((vector_size(6)));", "at least 2 whole lanes"},
        {in_kernel("goto nowhere;"), "there is no label 'nowhere'"},
        {in_kernel("int (^block)(void);"), "blocks are not supported"},
        {in_kernel("*p = " + repeated("(", 5000) + "1" + repeated(")", 5000) + ";"),
         "limit of 1024"},
        {in_kernel("*p = 1" + repeated("+*p", 5000) + ";"), "limit of 4096"},
        {in_kernel(repeated("{", 5000) + repeated("}", 5000)), "limit of 1024"},
        {in_kernel("int own; atomic_inc(&own);"), "takes a pointer to global or local memory"},
        {"extern constant int a; constant int* constant b = &a;", "declared, but not defined"},
        {"void f(void g(int));", "no pointers to functions"},
        {"kernel void k(read_write image1d_t i, sampler_t s) { read_imagef(i, s, 0); }",
         "without a sampler"},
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
        const kiln::Diagnostic& first = *std::ranges::find(
            error.diagnostics(), kiln::Severity::error, &kiln::Diagnostic::severity);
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

TEST_CASE("What OpenCL C 2.0 forbids is an error at its line", "[language]") {
    FOR_EACH(translators());
    using Case = std::pair<std::string, std::string>;
    for (const auto& [code, message] : std::vector<Case>{
             {"kernel void k(int* p) {}", "must point to global, constant or local memory"},
             {"void f(int* p) { global int* q = p; }", "the address spaces differ"},
             {"void f(constant int* p) { const int* q = p; }", "the address spaces differ"},
             {"void f(global atomic_int* p) { *p += 1; }",
              "change an atomic object with atomic_store"},
             {"int f(global atomic_int* p) { return *p; }",
              "read an atomic object with atomic_load"},
             {"void f() { atomic_int a; atomic_load(&a); }", "a pointer to global or local memory"},
             {"local int a;", "must be 'constant', or in OpenCL C 2.0 and later 'global'"},
             {"float a = sin(1.0f);", "the value of 'a' must be a constant"},
             {"int a = 1; int a = 2;", "'a' is already defined"}}) {
        INFO(code);
        const auto error = error_from<kiln::CompileError>([&, &text = code] {
            subject.target().compile(kiln::Source::from_text('\n' + text), {.standard = "CL2.0"});
        });
        CHECK_THAT(error.diagnostics().front().message, has(message));
        CHECK(error.diagnostics().front().line == 2);
    }
}

TEST_CASE("A program keeps its own meaning for the names that later versions took", "[language]") {
    FOR_EACH(translators());
    const kiln::Source source = kiln::Source::from_text(R"(
        typedef struct { int n; } atomic_int;
        constant float HALF_MAX = 1;
        enum { memory_order_relaxed = 20 };
        uint ctz(uint x) { return 300; }
        float sub_group_reduce_add(float x) { return 4000; }
        kernel void k(global int* out) {
            const atomic_int generic = {50000};
            int pipe = 600000, memory_scope = sizeof(sqrt(2));
            *out = HALF_MAX + memory_order_relaxed + ctz(1) + sub_group_reduce_add(1) + generic.n +
                   pipe + memory_scope * 1000000;
        })");
    if (subject.has_device) {
        CHECK(stored_by(subject.device(), subject.device().build(source)) == 8'654'321);
    } else {
        CHECK(subject.target().compile(source).kernels.size() == 1);
    }
}

TEST_CASE("Assembly takes an immediate operand from the parameter of a function", "[language]") {
    FOR_EACH(cuda_translators());
    const std::string functions = R"(
        inline uint table(uint a, uint b, uint c, uint bits) {
            uint r;
            __asm__("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(r) : "r"(a), "r"(b), "r"(c), "i"(bits));
            return r;
        }
        uint inverted(uint a, int bits) { int others = bits ^ 0xff; return table(a, 2, 4, others); }
        )";
    const auto storing = [&](const std::string& value) {
        return kiln::Source::from_text(functions + subject.storing(value));
    };
    const kiln::Source source = storing("table(1, 2, 4, 0x96) + 16 * inverted(1, 0x01)");
    CHECK_THAT(subject.target().emit("ptx", source), has(", 150;") && has(", 254;"));
    if (subject.has_device) {
        CHECK(stored_by(subject.device(), subject.device().build(source)) == 7 + (16 * 7));
    }
    const auto error = error_from<kiln::CompileError>(
        [&] { subject.target().compile(storing("inverted(1, get_global_id(0))")); });
    CHECK_THAT(error.diagnostics().front().message, has("known at compile time"));
    CHECK(error.diagnostics().front().line == 8);
}

TEST_CASE("Vectors of halves use the GPU's paired instructions", "[language]") {
    FOR_EACH(cuda_translators());
    const std::string ptx = subject.target().emit(
        "ptx", kiln::Source::from_text(
                   "kernel void k(global half2* a, global half8* b) { a[0] = a[1] * a[2] - a[3]; "
                   "b[0] = fma(b[1], b[2], b[3]) + b[4]; }"));
    CHECK_THAT(ptx,
               has("mul.f16x2") && has("sub.f16x2") && has("add.f16x2") && has("fma.rn.f16x2"));
    CHECK_THAT(ptx, !has("cvt.f32.f16") && !has(".f16 "));
}

TEST_CASE("A store into any struct of an array is seen by a read across two of them",
          "[language]") {
    FOR_EACH(translators());
    const std::string type = GENERATE("ushort", "uint", "float", "ulong");
    INFO(type);
    const kiln::Source source = kiln::Source::from_text("typedef " + type + R"( T;
        struct first { T first, middle, last; };
        kernel void k(global int* out) {
            struct first all[2] __attribute__((aligned(16))) = {0};
            all[1 - get_global_id(0)].first = 7;
            out[0] = all[0].last + all[1].first;
        })");
    if (subject.has_device) {
        CHECK(stored_by(subject.device(), subject.device().build(source)) == 7);
    } else {
        // Where the store is overlooked, the sum is a constant.
        CHECK_THAT(subject.target().emit("ptx", source), has("ld.local"));
    }
}
