// What a file that was written for nvcc counts on having, with NVRTC and on the host.
#include "support/cuda_compilers.hpp"

using namespace test;

namespace {

/// NVRTC with no nvcc to turn to, or the host. Null, with a skip, if it isn't here.
kiln::Target target_without_nvcc(const std::string& compiler) {
    if (compiler == "nvrtc") {
        return has_cuda_compiler(compiler) ? cuda_target_with({{"compiler", compiler}})
                                           : kiln::Target();
    }
    const std::vector<Subject> hosts = host_subjects();
    if (hosts.empty()) {
        skip("the host is not being tested");
        return {};
    }
    return hosts.front().target();
}

} // namespace

TEST_CASE("The names that nvcc gives with no include have its types and values", "[cuda]") {
    const std::string compiler = GENERATE("nvcc", "nvrtc");
    INFO(compiler);
    if (has_cuda_compiler(compiler)) {
        const kiln::BuildReport report =
            cuda_target_with({{"compiler", compiler}})
                .compile("cuda_cpp/implicit_names.cu", {.warnings_as_errors = true});
        CHECK(report.compiler == compiler);
        CHECK(report.kernels.at(0).parameters.at(0).type == "unsigned int*");
        CHECK(report.variables.empty());
    }
}

TEST_CASE("A kernel computes with the names that nvcc gives with no include", "[cuda]") {
    FOR_EACH(cuda_cpp_subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Program program = queue.device().build("cuda_cpp/implicit_names.cu");
    const auto out = queue.upload(std::array<unsigned, 4>{0, 0, 0, 49});
    queue.launch(program.kernel("names"), {.global = 1}, out);
    CHECK(queue.download(out) == std::vector<unsigned>{0x7f800000, 1, 4, 7});
}

TEST_CASE("A program keeps its own meaning of a name that nvcc would give", "[cuda]") {
    if (const kiln::Target target = target_without_nvcc(GENERATE("nvrtc", "host"))) {
        const kiln::BuildReport report = target.compile(cuda_text(R"(
            typedef unsigned long long ulong;
            typedef short int32_t;
            constexpr float M_PI = 3;
            #define INFINITY 7
            #ifndef INT_MAX
            #define INT_MAX 9
            #endif
            static_assert(M_PI == 3 && INFINITY == 7 && INT_MAX == 9 && UINT_MAX > 9);
            __global__ void k(ulong a, int32_t b, ushort c) {}
        )"),
                                                        {.warnings_as_errors = true});
        std::string types;
        for (const kiln::Parameter& parameter : report.kernels.at(0).parameters) {
            types += parameter.type + ';';
        }
        CHECK(types == "unsigned long long;short;unsigned short;");
    }
}

TEST_CASE("The C headers and those of CUDA's runtime need no nvcc", "[cuda]") {
    if (const kiln::Target target = target_without_nvcc(GENERATE("nvrtc", "host"))) {
        std::string text;
        for (const char* header : {"assert.h",
                                   "cuda.h",
                                   "cuda_runtime.h",
                                   "cuda_runtime_api.h",
                                   "device_launch_parameters.h",
                                   "float.h",
                                   "inttypes.h",
                                   "iso646.h",
                                   "limits.h",
                                   "math.h",
                                   "new",
                                   "stdarg.h",
                                   "stdbool.h",
                                   "stddef.h",
                                   "stdint.h",
                                   "stdio.h",
                                   "stdlib.h",
                                   "string.h",
                                   "sys/types.h",
                                   "time.h"}) {
            text += "#include <" + std::string(header) + ">\n";
        }
        text += R"(
            #ifdef __CUDACC_RTC__
            static_assert(CUDA_VERSION >= 12000);
            #endif
            __global__ void k(uint64_t big, bool flag, ushort small) {
                printf("%" PRIu64 " %f", big, flag and small ? INFINITY : FLT_MAX);
            })";
        const kiln::BuildReport report = target.compile(cuda_text(text));
        CHECK(report.kernels.at(0).parameters.size() == 3);
        CHECK(report.diagnostics.empty());
    }
}
