#include "support/devices.hpp"

#include <set>

using namespace test;

namespace {

/// A runtime for each of the toolkit's two compilers.
kiln::Runtime runtime_with(const std::string& compiler, std::int64_t time_limit = 300'000) {
    kiln::Config config = kiln::Config::defaults();
    config.options["cuda"] = {{"compiler", compiler}, {"nvcc_timeout_ms", time_limit}};
    return kiln::Runtime(config);
}

bool has_compiler(const std::string& compiler) {
    try {
        return static_cast<bool>(runtime_with(compiler).target("cuda:sm_90"));
    } catch (const kiln::Error&) {
        skip("all that needs " + compiler);
        return false;
    }
}

const kiln::BuildOptions with_variables{.defines = {{"WITH_VARIABLES", 1}},
                                        .instantiate = {"weigh<0>", "weigh<1 + 1>"}};

} // namespace

/// Runs the rest of the test with NVRTC and with nvcc, as `own`.
#define FOR_EACH_COMPILER()                                                                        \
    const std::string compiler = GENERATE("nvrtc", "nvcc");                                        \
    INFO("with " << compiler);                                                                     \
    if (!has_compiler(compiler)) {                                                                 \
        return;                                                                                    \
    }                                                                                              \
    const kiln::Runtime own = runtime_with(compiler)

/// The same, but the host needs neither, and runs it once.
#define FOR_EACH_COMPILER_OF(subject)                                                              \
    const std::string compiler = GENERATE("nvrtc", "nvcc");                                        \
    INFO("with " << compiler);                                                                     \
    if ((subject).is_host() ? compiler == "nvcc" : !has_compiler(compiler)) {                      \
        return;                                                                                    \
    }                                                                                              \
    const kiln::Runtime own = runtime_with(compiler)

TEST_CASE("Instances and device variables are listed with the compiler's types", "[cuda]") {
    FOR_EACH_COMPILER();
    const kiln::Target target = own.target("cuda:sm_90");
    kiln::BuildOptions options = with_variables;
    options.instantiate.emplace_back("sums::reduce<double, 8>");
    for (const kiln::Origin origin : {kiln::Origin::compiled, kiln::Origin::cache}) {
        const kiln::BuildReport report = target.compile("templates.cu", options);
        std::set<std::string> listed;
        for (const kiln::Signature& kernel : report.kernels) {
            listed.insert(kernel.name + ' ' + kernel.parameters[0].type + ' ' +
                          kernel.parameters[0].name);
        }
        for (const kiln::Variable& variable : report.variables) {
            listed.insert(variable.name + (variable.read_only ? " const " : " ") +
                          to_string(variable.element.kind));
        }
        CHECK(report.origin == origin);
        CHECK(listed == std::set<std::string>{
                            "prime int* out", "weigh<0> float* out", "weigh<1 + 1> float* out",
                            "sums::reduce<double, 8> const double* values", "primes const int",
                            "weights float", "state::launches int"});
    }
    CHECK_THAT(message_from<kiln::CompileError>(
                   [&] { target.compile("templates.cu", {.instantiate = {"sums::reduce<8>"}}); }),
               has("can't instantiate sums::reduce<8>: ") && !has("kiln_"));
    CHECK_THROWS_WITH(target.compile("templates.cu", {.instantiate = {"prime; int x"}}),
                      has("not the name of a kernel"));
    CHECK_THROWS_WITH(target.compile("basic.cl", {.instantiate = {"saxpy<int>"}}),
                      has("only CUDA C++ has templates"));
}

TEST_CASE("The toolkit's and the standard headers compile with no warning, and work", "[cuda]") {
    FOR_EACH_COMPILER();
    // No file in the working directory may stand in for one of them.
    const Folder folder;
    for (const char* name : {"cuda_fp16.h", "cuda_fp16.hpp", "cmath", "info.h"}) {
        folder.write(name, "#error the wrong header");
    }
    const ScopedWorkingDirectory inside(folder.path());
    const kiln::BuildOptions options{.warnings_as_errors = true};
    if (cuda_gpus().empty()) {
        CHECK(own.target("cuda:sm_90").compile("headers.cu", options).kernels.size() == 1);
        return;
    }
    const kiln::Queue queue = own.device("cuda").queue();
    const kiln::Buffer<float> out = queue.allocate<float>(5);
    queue.launch(queue.device().build("headers.cu", options).kernel("with_headers"),
                 kiln::grid(1, 64), out, 144,
                 queue.upload(std::array{kiln::half(0.5f), kiln::half(2.0f)}));
    CHECK(queue.download(out) == std::vector<float>{496, 2.5f, 1.5f, 15, 256});
}

TEST_CASE("CUB's block primitives compile with no warning, and work", "[cuda]") {
    FOR_EACH_COMPILER();
    const kiln::BuildOptions options{.warnings_as_errors = true};
    const std::string name =
        own.target("cuda:sm_90").compile("with_cub.cu", options).kernels.at(0).name;
    if (name == "too_old") {
        skip("CUB with NVRTC, which needs CUDA 12.5");
        return;
    }
    CHECK(name == "with_cub");
    if (!cuda_gpus().empty()) {
        const kiln::Queue queue = own.device("cuda").queue();
        const kiln::Buffer<int> out = queue.allocate<int>(2);
        queue.launch(queue.device().build("with_cub.cu", options).kernel(name), kiln::grid(1, 64),
                     out);
        CHECK(queue.download(out) == std::vector{2016, 126});
    }
}

TEST_CASE("nvcc has the same includes and diagnostics, and a time limit", "[cuda]") {
    if (!has_compiler("nvcc")) {
        return;
    }
    const Folder folder;
    const ScopedVariable temporary(temporary_variable,
                                   folder.write("a $(b) 'c'/keep", "").parent_path());
    const Path header =
        folder.write("inc/b c.h", "#warning careful\n\n__device__ int f() { return VALUE; }");
    const Path file = folder.write(
        "a.cu",
        "#define NAME \"inc/b c.h\"\n#include NAME\n__global__ void k(int* x) { *x = f(); }");
    const kiln::Target target = runtime_with("nvcc").target("cuda:sm_90");

    const kiln::BuildReport report = target.compile(file, {.defines = {{"VALUE", "(1,2)"}}});
    CHECK(report.dependencies == std::vector<std::string>{file, header});
    CHECK(report.diagnostics.at(0).file == header);
    CHECK(report.diagnostics.at(0).line == 1);
    const kiln::Diagnostic error =
        error_from<kiln::CompileError>([&] { target.compile(file); }).diagnostics().back();
    CHECK_THAT(to_string(error), has("In file included from " + file.string() + ":2") &&
                                     has(header.string() + ":3: error: ") && has("VALUE"));
    CHECK_THROWS_WITH(target.compile(folder.write("b.cu", "#include <none.h>")),
                      has("header 'none.h' was not found"));
    CHECK_THROWS_WITH(target.compile(file, {.raw_options = {{"cuda", {"-DVALUE=$(id)"}}}}),
                      has("to a shell"));
    CHECK_THROWS_WITH(runtime_with("nvcc", 50)
                          .target("cuda:sm_90")
                          .compile("headers.cu", {.defines = {{"ANOTHER", 1}}}),
                      has("time limit of 50 ms"));
    CHECK(files_below(folder / "a $(b) 'c'").size() == 1);
}

TEST_CASE("nvcc compiles OpenCL C too, whatever the host's headers define", "[cuda]") {
    if (!has_compiler("nvcc")) {
        return;
    }
    const kiln::Runtime own = runtime_with("nvcc");
    const auto source =
        kiln::Source::from_text("kernel void k(global int* out) { int2 linux = 3, EOF = 4, stdin = "
                                "max(linux, EOF); *out = stdin.y; }");
    if (cuda_gpus().empty()) {
        CHECK(own.target("cuda:sm_90").compile(source).kernels.size() == 1);
    } else {
        CHECK(stored_by(own.device("cuda"), own.device("cuda").build(source)) == 4);
    }
}

TEST_CASE("A template's instance is compiled when it is asked for, from the sources as they were",
          "[cuda]") {
    FOR_EACH(cuda_cpp_subjects());
    FOR_EACH_COMPILER_OF(subject);
    const auto files = std::make_shared<kiln::MemoryResolver>();
    files->set("main.cu", "#include \"templates.cu\"");
    const kiln::Queue queue = subject.device(own).queue();
    const kiln::Program program = queue.device().build("main.cu", {.resolvers = {files}});
    files->set("main.cu", "#error it has changed");

    const kiln::Kernel reduce = program.kernel("sums::reduce<float, 256>");
    const kiln::Buffer<float> totals = queue.allocate<float>(2);
    queue.launch(reduce, kiln::grid(2, 256), queue.upload(counting<float>(512)), totals);
    CHECK(queue.download(totals) == std::vector{32640.0f, 98176.0f});
    CHECK(program.kernel("sums::reduce<float,256>").signature().parameters[1].name == "total");
    CHECK(reduce.local_memory() == 1024);
    CHECK((subject.is_host() ? reduce.registers() == 0
                             : reduce.registers() > 4 && reduce.registers() < 256));
    CHECK_THROWS_WITH(
        queue.launch(program.kernel("sums::reduce<int, 4>"), kiln::grid(1, 4), totals, totals),
        has("'values' is 'const int*', but got Buffer<float>"));
    CHECK_THROWS_AS(program.kernel("sums::nothing<int>"), kiln::CompileError);
}

TEST_CASE("Device variables are read and written by name, and shared by the instances of a build",
          "[cuda]") {
    FOR_EACH(cuda_cpp_subjects());
    FOR_EACH_COMPILER_OF(subject);
    const kiln::Queue queue = subject.device(own).queue();
    const kiln::Program program = queue.device().build("templates.cu", with_variables);
    const kiln::Buffer<float> out = queue.allocate<float>(2);
    queue.upload(std::array{1.0f, 2.0f, 3.0f}, program.variable<float>("weights"));
    queue.launch(program.kernel("weigh<0>"), {.global = 1}, out);
    queue.launch(program.kernel("weigh<1+1>"), {.global = 1}, out.slice(1));
    CHECK(queue.download(out) == std::vector{11.0f, 36.0f});
    CHECK(queue.download(program.variable<int>("state::launches")) == std::vector{12});

    CHECK_THROWS_WITH(program.kernel("weigh<1>"), has("list it in the build option 'instantiate'"));
    CHECK_THROWS_WITH(program.variable<int>("weights"), has("holds float, not int"));
    CHECK_THROWS_WITH(program.variable<int>("primes"), has("is const"));
    CHECK_THROWS_WITH(program.variable<float>("weight"), has("did you mean 'weights'?"));
}

TEST_CASE("A grid counts groups", "[core]") {
    const kiln::Range range = kiln::grid({3, 2}, 32, 100);
    CHECK(range == kiln::Range{.global = {96, 2}, .local = {32, 1}, .shared_memory = 100});
    CHECK_THROWS_AS(kiln::grid(-1, 32), kiln::ArgumentError);
    CHECK_THROWS_AS(kiln::grid(SIZE_MAX, 2), kiln::ArgumentError);
}
