#include "compiler/parse/parse.hpp"
#include "compiler/preprocess/preprocessor.hpp"
#include "support/devices.hpp"

using namespace test;

namespace {

std::string kernels_of(std::string_view text) {
    const auto unit = clc::parse(clc::preprocess({.main = text}).tokens);
    std::string list;
    for (const clc::Function* const kernel : unit->kernels) {
        list += kernel->name + '(';
        for (const clc::Parameter& parameter : kernel->type->parameters) {
            list += clc::to_string(parameter.type) + ' ' + parameter.name + ';';
        }
        list += ')';
    }
    return list;
}

} // namespace

TEST_CASE("Parameters are read in all their spellings", "[compiler]") {
    CHECK(kernels_of("__kernel void k(void) {}") == "k()");
    CHECK(kernels_of(
              "void kernel k(long unsigned int a, signed char b, unsigned c, short int d) {}") ==
          "k(ulong a;char b;uint c;short d;)");
    CHECK(kernels_of("kernel void k(float __global const * restrict a, local volatile int b[], "
                     "constant uchar16* const c) {}") ==
          "k(global const float* a;local volatile int* b;constant uchar16* c;)");
    CHECK(kernels_of("typedef global float* P; typedef float Row[4]; kernel void k(P a, global "
                     "Row* b, global int (*c)[2][3]) {}") ==
          "k(global float* a;global float[4]* b;global int[2][3]* c;)");
    CHECK(kernels_of("kernel __attribute__((vec_type_hint(int))) void k(__write_only image2d_t a, "
                     "image3d_t b, sampler_t c) {}") ==
          "k(write_only image2d_t a;read_only image3d_t b;sampler_t c;)");
    CHECK(kernels_of("typedef int T; enum E {A}; kernel void k(float T, enum E e) {}") ==
          "k(float T;uint e;)");
}

TEST_CASE("What can't be understood is passed over, and the other kernels are still read",
          "[compiler]") {
    CHECK(kernels_of(
              "constant int t[] = {1, 2}, u = 3; kernel void declared(int a);\n"
              "kernel void odd(mystery m) { {} } mystery f() { ; } struct S { mystery m; } s;\n"
              "void helper() { struct { int a; } b; } kernel void k(int a) { }") == "k(int a;)");
    CHECK(kernels_of("kernel void k(int " + std::string(10'000, '(') + "a" +
                     std::string(10'000, ')') + ") {}")
              .empty());
}

TEST_CASE("A struct has the size that the device's compiler gives it", "[device]") {
    FOR_EACH(opencl_c_compilers());
    const std::vector<std::string> definitions{
        "struct { char a; float3 b; char c; }",
        "struct { char a; struct { short b; double c; } d[3]; union { char e[9]; int f; }; }",
        "struct __attribute__((packed)) { char a; long b; }",
        "struct { char a; int b __attribute__((packed)); char c; }",
        "struct { char a; char b __attribute__((aligned(32))); }",
        "struct { char a; } __attribute__((aligned(1 << 4)))",
        "struct { char a[N * 2 + sizeof(int2) - (M > 3 ? 1 : 0)]; enum { X } e; }",
        "union { char a[17]; long2 b; }",
        "struct { char a; Aligned b; Pushed c; }",
    };
    std::string text =
        "enum { N = 3, M };\ntypedef int Aligned __attribute__((aligned(16)));\n"
        "#pragma pack(push, 2)\ntypedef struct { char a; long b; } Pushed;\n#pragma pack(pop)\n";
    std::string parameters;
    std::string body;
    for (std::size_t index = 0; index < definitions.size(); ++index) {
        const std::string name = 'S' + std::to_string(index);
        text.append("typedef ").append(definitions[index]).append(" ").append(name).append(";\n");
        parameters += (index == 0 ? "global " : ", global ") + name + "* p" + std::to_string(index);
        body += "*out++ = sizeof(" + name + ");";
    }
    const kiln::Source source =
        kiln::Source::from_text(text + "kernel void probe(" + parameters +
                                ") {}\nkernel void sizes(global uint* out) {" + body + "}");
    if (!subject.has_device) {
        // A translation asserts each struct's size.
        CHECK(subject.target().compile(source).kernels.size() == 2);
        return;
    }
    const kiln::Device device = subject.device();
    const kiln::Program program = device.build(source);
    const kiln::Buffer<unsigned> out = device.queue().allocate<unsigned>(definitions.size());
    device.queue().launch(program.kernel("sizes"), {.global = 1}, out);

    std::vector<unsigned> known;
    for (const kiln::Parameter& parameter : program.kernel("probe").signature().parameters) {
        known.push_back(parameter.element.size);
    }
    CHECK(known == device.queue().download(out));
}
