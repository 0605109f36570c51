// What the host backend makes of a file with host code. It also runs cuda_cpp/whole_program.cu.
#include "support/cuda_compilers.hpp"

using namespace test;

TEST_CASE("Beside a launcher, all that a kernel uses stays, named or not", "[host]") {
    FOR_EACH(host_subjects());
    if (!subject.is_cuda_cpp()) {
        return;
    }
    const kiln::Program program = subject.device().build(cuda_text(R"(
        #include <cublas_v2.h>
        #include <chrono>
        #include <cufft.h>
        static_assert(sizeof(cufftComplex) == 8 && sizeof(cufftDoubleComplex) == 16);
        namespace maths {
        enum { one = 1 };
        typedef struct { int value; } Box;
        constexpr int two = 2, three = 3;
        Box operator+(Box a, Box b) { return {a.value + b.value}; }
        template <class T> struct Weight { enum { value = 0 }; };
        template <> struct Weight<Box> { enum { value = 100 }; };
        template <class T> constexpr int scaled(T) { return 0; }
        template <> constexpr int scaled<int>(int x) { return x * 1000; }
        struct alignas(8) Pair { int a, b; int sum() const; };
        int Pair::sum() const { return a + b; }
        }
        using namespace maths;
        cublasHandle_t handle = nullptr;
        __global__ void k(int* out) {
            *out = (Box{one} + Box{three}).value + Weight<Box>::value + scaled(two) + Pair{10, 20}.sum();
        }
        extern "C" void start(int* out, cudaStream_t stream);
        extern "C" { void start(int* out, cudaStream_t stream) { k<<<1, 1, 0, stream>>>(out); } }
    )"));
    CHECK(stored_by(subject.device(), program) == 2134);
    CHECK(program.report().variables.empty());
}

TEST_CASE("A launch in device code is an error on the host, and is never left out", "[host]") {
    FOR_EACH(host_subjects());
    if (subject.is_cuda_cpp()) {
        const auto source = cuda_text("__global__ void child() {}\n"
                                      "__global__ void k() { child<<<1, 1>>>(); }\nint main() {}");
        CHECK_THROWS_WITH(subject.target().compile(source), has("own.cu:2: error"));
    }
}

TEST_CASE("A kernel whose parameters can't be read is refused, and not listed without them",
          "[host]") {
    FOR_EACH(cuda_cpp_subjects());
    std::string structs;
    std::string parameters;
    for (int index = 0; index < 40; ++index) {
        const std::string name = "Field" + std::to_string(index);
        structs += "struct " + name + " { int value; };\n";
        parameters += (index == 0 ? "" : ", ") + name + '*';
    }
    const auto build = [&] {
        return subject.device().build(kiln::Source::from_text(
            structs + "__global__ void many(" + parameters + ") {}", "many.cu"));
    };
    if (subject.is_host()) {
        CHECK_THAT(message_from<kiln::CompileError>(build), has("'many' have too many different"));
    } else {
        CHECK(build().kernels().at(0).parameters.size() == 40);
    }
}
