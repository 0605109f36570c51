// In CUDA C++ a `long` is the system's, which has 32 bits on Windows. In OpenCL C it always has 64.
#include "support/devices.hpp"

using namespace test;

TEST_CASE("A long in a signature has the size that the kernel gives it", "[source]") {
    FOR_EACH(compilers());
    const bool is_narrow = subject.is_cuda_cpp() && sizeof(long) == 4;
    const std::string text =
        subject.is_cuda_cpp()
            ? "static_assert(LONG_MAX == ~0UL / 2 && ULONG_MAX == ~0UL && sizeof(ssize_t) == 8);\n"
              "__global__ void k(long a, unsigned long* b, long2 c, size_t d) {}"
            : "kernel void k(long a, global unsigned long* b, long2 c, ulong d) {}";
    const kiln::BuildReport report =
        subject.target().compile(kiln::Source::from_text(text, "long" + subject.extension));
    const std::vector<kiln::Parameter>& parameters = report.kernels.at(0).parameters;
    CHECK(parameters.at(0).element ==
          (is_narrow ? kiln::type_of<int> : kiln::type_of<std::int64_t>));
    CHECK(parameters.at(1).element ==
          (is_narrow ? kiln::type_of<unsigned> : kiln::type_of<std::uint64_t>));
    CHECK(parameters.at(2).element == (is_narrow ? kiln::type_of<kiln::Vec<int, 2>>
                                                 : kiln::type_of<kiln::Vec<std::int64_t, 2>>));
    CHECK(parameters.at(3).element == kiln::type_of<std::uint64_t>);
}

TEST_CASE("A define of a 64-bit number has 64 bits in the kernel", "[source]") {
    FOR_EACH(compilers());
    const kiln::BuildOptions options{
        .defines = {{"SIGNED", std::int64_t{-5}}, {"UNSIGNED", std::uint64_t{5}}}};
    const auto compile = [&](int size) {
        const std::string wanted = std::to_string(size);
        return subject.target().compile(
            kiln::Source::from_text("typedef char fits[sizeof(SIGNED) == " + wanted +
                                        " && sizeof(UNSIGNED) == " + wanted + " ? 1 : -1];\n" +
                                        subject.storing("1"),
                                    "wide" + subject.extension),
            options);
    };
    CHECK(compile(8).kernels.size() == 1);
    CHECK_THROWS_AS(compile(4), kiln::CompileError);
}

TEST_CASE("OpenCL C computes in 64 bits with longs, their literals and their built-ins",
          "[source]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel kernel = subject.device()
                                    .build(kiln::Source::from_text(R"(
        kernel void k(global long* out, long x) {
            out[0] = 1L << x;
            out[1] = mul_hi(x << 40, 1L << 40);
            out[2] = convert_long_sat(1e30f * x);
            out[3] = (get_global_id(0) - 1) >> 24;
            out[4] = add_sat((long2)(LONG_MIN, 1), (long2)(-x)).x;
        })",
                                                                   "long.cl"))
                                    .kernel("k");
    const auto out = queue.allocate<std::int64_t>(5);
    queue.launch(kernel, {.global = 1}, out, std::int64_t{40});
    CHECK(queue.download(out) == std::vector<std::int64_t>{0x100'0000'0000, 40 << 16, INT64_MAX,
                                                           0xff'ffff'ffff, INT64_MIN});
}
