#include "compiler/reprint.hpp"
#include "support/devices.hpp"
#include "support/process.hpp"
#include "support/self_checks.hpp"

using namespace test;

// The expected values in tests/kernels/language are the specification's. That OpenCL drivers pass
// too shows that they were read right.
TEST_CASE("OpenCL C means the same on every device", "[language]") {
    FOR_EACH(opencl_c_compilers());
    const std::string topic = GENERATE("c99", "vectors", "built_ins", "groups", "constants",
                                       "macros", "overloads", "packed", "extensions");
    const std::string file = "language/" + topic + ".cl";
    INFO(file);
    if (!subject.has_device) {
        CHECK(subject.target().compile(file).kernels.size() >= 4);
        return;
    }
    const kiln::Device device = subject.device();
    const int items = topic == "groups" ? 64 : 1;
    run_self_checks(device, device.build(file), {.global = items, .local = items});
    // A driver that runs the printed tree checks the parser and the passes by themselves.
    if (subject.is_opencl()) {
        INFO("as the front end prints it");
        // Printing needs the one macro of a driver's own that these kernels test.
        kiln::BuildOptions driver;
        if (device.info().vendor.starts_with("NVIDIA")) {
            driver.defines["__NV_CL_C_VERSION"] = 120;
        }
        run_self_checks(device, device.build(reprinted(runtime(), file, driver)),
                        {.global = items, .local = items});
    }
}

TEST_CASE("Halves, OpenCL C 2.0 and sub-groups mean the same on every device that has them",
          "[language]") {
    FOR_EACH(opencl_c_compilers());
    struct Topic {
        std::string file;
        kiln::BuildOptions options;
        kiln::Extent group;
        std::vector<std::string> features;
    };
    const std::vector<std::string> sub_groups{"cl_khr_fp16", "cl_khr_subgroup_ballot",
                                              "cl_khr_subgroup_clustered_reduce"};
    const auto [file, options, group, features] = GENERATE_REF(
        Topic{"halves.cl", {}, 1, {"cl_khr_fp16"}},
        Topic{"opencl2.cl",
              {.standard = "CL2.0"},
              {10, 7},
              {"__opencl_c_work_group_collective_functions", "__opencl_c_generic_address_space"}},
        Topic{"sub_groups.cl", {.standard = "CL3.0"}, 76, sub_groups},
        Topic{"sub_groups.cl",
              {.defines = {{"SIZE", 16}}, .standard = "CL2.0"},
              {16, 3},
              sub_groups});
    INFO(file << ' ' << options.standard);
    if (!subject.has_device) {
        CHECK(subject.target().compile("language/" + file, options).kernels.size() >= 6);
    } else if (has_features(subject, features)) {
        const kiln::Device device = subject.device();
        run_self_checks(device, device.build("language/" + file, options),
                        {.global = group, .local = group});
        if (subject.is_opencl()) {
            INFO("as the front end prints it");
            run_self_checks(
                device, device.build(reprinted(runtime(), "language/" + file, options), options),
                {.global = group, .local = group});
        }
    }
}

// Not on OpenCL drivers: PoCL's compiler aborts on some of these.
TEST_CASE("A barrier may stand anywhere, in a debug build too", "[language]") {
    FOR_EACH(translators());
    if (!subject.has_device) {
        skip("barriers on " + subject.selector + ", which has no device");
        return;
    }
    const bool debug = GENERATE(false, true);
    for (const char* const file : {"language/groups.cl", "language/barriers.cl"}) {
        run_self_checks(subject.device(), subject.device().build(file, {.debug = debug}),
                        {.global = 64, .local = 64});
    }
}

TEST_CASE("Several local arguments, constant ones, structs and vectors reach a kernel",
          "[language]") {
    FOR_EACH(opencl_c_subjects());
    struct Pair {
        char small;
        kiln::Vec<double, 4> wide;
    };
    const kiln::Queue queue = subject.device().queue();
    const kiln::Program program = subject.device().build(kiln::Source::from_text(R"(
        typedef struct { char small; double4 wide; } Pair;
        kernel void k(local char* a, Pair pair, local double4* b, constant int* table, char3 v,
                      local short* c, global double* out) {
            local int own[3];
            size_t i = get_local_id(0);
            a[i] = pair.small + i, b[i] = pair.wide * (double)i, c[i] = table[i], own[i] = v.z;
            barrier(CLK_LOCAL_MEM_FENCE);
            out[i] = a[2 - i] + b[2 - i].w + c[2 - i] + own[2 - i];
        })"));
    const kiln::Buffer<double> out = queue.allocate<double>(3);
    queue.launch(program.kernel("k"), {.global = 3, .local = 3}, kiln::local<char>(3),
                 Pair{1, {0, 0, 0, 0.25}}, kiln::local<kiln::Vec<double, 4>>(3),
                 queue.upload(std::array{100, 200, 300}), kiln::Vec<char, 3>{0, 0, 10},
                 kiln::local<short>(3), out);
    CHECK(queue.download(out) == std::vector{313.5, 212.25, 111.0});
}

TEST_CASE("FP_CONTRACT OFF keeps a product from being fused, however it is spelled", "[language]") {
    FOR_EACH(opencl_c_compilers());
    const std::string pragma =
        GENERATE("#pragma OPENCL FP_CONTRACT OFF", "_Pragma(\"OPENCL   FP_CONTRACT\tOFF \")",
                 "#define OFF 0\n# pragma OPENCL /**/ FP_CONTRACT \\\n OFF // exact",
                 "#pragma STDC FP_CONTRACT OFF");
    INFO(pragma);
    const kiln::Source source = kiln::Source::from_text(
        pragma + "\nkernel void k(global float* x) { x[0] = x[0] * x[0] - x[1]; }");
    if (!subject.has_device) {
        CHECK_THAT(subject.target().emit("ptx", source), has("mul.rn.f32") && !has("fma"));
        return;
    }
    const kiln::Queue queue = subject.device().queue();
    const kiln::Buffer<float> x = queue.upload(std::array{1 + 0x1p-13f, 1 + 0x1p-12f});
    queue.launch(subject.device().build(source).kernel("k"), {.global = 1}, x);
    CHECK(queue.download(x).front() == 0);
}

TEST_CASE("With fast math, a negative base still has its whole powers", "[language]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Program program = subject.device().build(kiln::Source::from_text(R"(
        kernel void k(global float* out, float x, float two, int three) {
            const float2 both = pow((float2)(x, -x), (float2)(three, two));
            const float8 all = {pown(x, three), pown(x, 2), pow(x, two), pow(x, 2.0f), both.x,
                                both.y, pown(0 * x, three - 3), rootn(x * x * x, three)};
            vstore8(rint(all), 0, out);
        })"),
                                                         {.fast_math = true});
    const kiln::Buffer<float> out = queue.allocate<float>(8);
    queue.launch(program.kernel("k"), {.global = 1}, out, -3.0f, 2.0f, 3);
    CHECK(queue.download(out) == std::vector<float>{-27, 9, 9, 9, -27, 9, 1, -3});
}

TEST_CASE("printf's capital conversions print capitals", "[language]") {
    FOR_EACH(opencl_c_subjects());
    const Folder folder;
    const Path file = folder.write("print.cl", R"(kernel void k(float zero) {
        printf("%F %6F|%.1F %E %G %f %X\n", 1 / zero, -1 / zero, 1.5f, -1 / zero, 1e-9f, 1 / zero, 255);
        printf("%.1v2hlF\n", (float2)(2.5f, 1 / zero));
    })");
    const Finished result =
        run_kiln({"run", file, "k", "--global", "1", "zero=0", "--device", subject.selector});
    INFO(result.err);
    CHECK(result.out == "INF   -INF|1.5 -INF 1E-09 inf FF\n2.5,INF\n");
}

TEST_CASE("printf prints scalars, strings and vectors, more than 32 values too", "[language]") {
    FOR_EACH(opencl_c_compilers());
    const Folder folder;
    const Path file = folder.write("print.cl", R"(kernel void k(int n) {
        printf("%s %5.2f %-4d|%#x %lu %c 100%%\n", "text", 1.5f, n, 255, 1UL << 40, 'z');
        printf("%.1v2hlf\n", (float2)(1, 2));
        printf("%v3hhd\n", (char3)(-1, 2, n));
#if defined(KILN_CUDA_ARCH) || defined(KILN_HOST) // PoCL and NVIDIA's OpenCL both garble several vectors in one call
        printf("%v16hld %v16hld %v2hld\n", (int16)1, (int16)2, (int2)n);
#endif
    })");
    if (!subject.has_device) {
        CHECK(subject.target().compile(file).kernels.size() == 1);
        return;
    }
    const Finished result =
        run_kiln({"run", file, "k", "--global", "1", "n=7", "--device", subject.selector});
    INFO(result.err);
    const std::string many =
        "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1 2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2 7,7\n";
    CHECK(result.out == "text  1.50 7   |0xff 1099511627776 z 100%\n1.0,2.0\n-1,2,7\n" +
                            (subject.translates() ? many : ""));
}

TEST_CASE("printf takes its format from a constant, or from a pointer", "[language]") {
    FOR_EACH(translators());
    const Folder folder;
    const Path file = folder.write("print.cl", R"(constant char format[] = "n=%d\n";
        constant char* constant formats[] = {"%d|", "%#x|"};
        void show(constant char* text, int n) { printf(text, -n, 1.5f, "end", 'c'); }
        kernel void k(int n) {
            printf(format, n);
            printf(formats[1], n), printf(formats[n % 2 - 1], n), printf(n > 0 ? "yes\n" : "no\n");
            show("100%% %4u %.2f %s%c\n", n), show("%hhd %g %5s%c\n", 257 * n);
            printf(n > 0 ? "%v2hld %.1v2hf %ld\n" : "", (int2)(n, -1), (half2)(0.5h, 2), 1L << 40);
            printf(format, printf(formats[n % 2], 1.5f) + printf(formats[n % 2]));
        })");
    if (!subject.has_device) {
        CHECK(subject.target().compile(file).kernels.size() == 1);
        return;
    }
    const Finished result =
        run_kiln({"run", file, "k", "--global", "1", "n=7", "--device", subject.selector});
    INFO(result.err);
    CHECK(result.out == "n=7\n0x7|7|yes\n100% 4294967289 1.50 endc\n-7 1.5   endc\n"
                        "7,-1 0.5,2.0 1099511627776\nn=-2\n");
}
