#include "support/devices.hpp"

#include <sstream>

using namespace test;

TEST_CASE("Every CUDA C++ kernel is listed with the types that the compiler gave it", "[source]") {
    FOR_EACH(compilers());
    if (!subject.is_cuda_cpp()) {
        return;
    }
    const kiln::BuildReport report = subject.target().compile(kiln::Source::from_text(R"(
        #define T float
        #define MAKE(name) extern "C" __global__ void name(int* made) {}
        template <class A, int N> struct Pair { A a[N]; };
        namespace outer::inner {
        __global__ void __launch_bounds__(64) scoped(const T* __restrict__ x, unsigned, Pair<double, 3> p) {}
        }
        namespace { __global__ void hidden(float3 v, T (*rows)[4]) {} }
        #ifdef NEVER
        __global__ void gone(int a) {}
        __global__ void chosen(int wrong) {}
        #else
        __global__ void chosen(short right) {}
        #endif
        // __global__ void in_comment() {}
        MAKE(by_macro)
        template <class A> __global__ void instance(A* values) {}
        template __global__ void instance<long>(long*);
        __global__ void twice(int* a) {}
        __global__ void twice(T* a) {}
    )",
                                                                                      "a.cu"));

    std::map<std::string, std::string> found;
    for (const kiln::Signature& kernel : report.kernels) {
        std::string& text = found[kernel.name];
        for (const kiln::Parameter& parameter : kernel.parameters) {
            text += parameter.name + ':' + to_string(parameter.element.kind) +
                    std::to_string(parameter.element.size) + ' ';
        }
    }
    // A name that the text leaves in doubt is left out, since a wrong one would misplace arguments.
    CHECK(found == std::map<std::string, std::string>{
                       {"outer::inner::scoped", "x:float4 :uint4 p:struct24 "},
                       {"hidden", "v:struct12 rows:float4 "},
                       {"chosen", ":short2 "},
                       {"by_macro", ":int4 "},
                       {"instance<long>", on_windows ? "values:int4 " : "values:long8 "},
                       {"twice(int*)", "a:int4 "},
                       {"twice(float*)", "a:float4 "}});
}

TEST_CASE("An instance whose argument is an instance of a function has its types too", "[source]") {
    FOR_EACH(compilers());
    if (!subject.is_cuda_cpp()) {
        return;
    }
    const auto source = kiln::Source::from_text(R"(
        template <class T, int N> __device__ const T* same(const T* x) { return x; }
        template <const short* (*f)(const short*)> __device__ void step(short* x) { *x = *f(x); }
        template <void (*f)(short*), int N> __global__ void apply(short* x) { f(x + N); }
        template __global__ void apply<step<same<short, 1>>, 2>(short*);
    )",
                                                "a.cu");
    CHECK(subject.target().compile(source).kernels.at(0).parameters.at(0).type == "short*");
}

TEST_CASE("Reading a kernel's types leaves no variable in its module, which would slow it",
          "[cuda]") {
    FOR_EACH(cuda_translators());
    const std::string ptx = subject.target().emit("ptx", "basic.cu");
    CHECK_THAT(ptx, has(".entry"));
    std::istringstream lines(ptx);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(".global") || line.starts_with(".const")) {
            // Up to 12.2, NVRTC itself puts the constants of nv::target into every module.
            CHECK_THAT(line, has("2nv6target"));
        }
    }
}
