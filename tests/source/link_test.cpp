#include "support/devices.hpp"
#include "support/process.hpp"

using namespace test;

namespace {

/// Two files that share a header, and have the same names for things of their own.
struct LinkedFiles {
    Folder folder;
    Path header = folder.write("shape.h", R"(#pragma once
        typedef struct Box { int sides[2]; constant struct Box* next; } Box;
        struct Hidden;
        inline int square(int x) { return x * x; }
        int area(Box box);
        int reveal(constant struct Hidden* hidden);
        extern constant int shared[];
        extern constant struct Hidden secret;
        )");
    Path first = folder.write("first.cl", R"(#include "shape.h"
        #define OWN 1
        #pragma pack(1)
        struct Own { char a; int b; };
        static constant int table[] = {10};
        static int own(void) { return OWN * table[0] * sizeof(struct Own); }
        kernel void k(global int* out) {
            const Box box = {{2, 3}};
            *out = area(box) + own() + shared[1] + square(GIVEN) + reveal(&secret);
        })");
    Path second = folder.write("second.cl", R"(#include "shape.h"
        #ifdef OWN
        #error the macro of another file
        #endif
        struct Own { char a; int b; };
        struct Hidden { int value; };
        static constant int table[] = {1000};
        constant int shared[] = {0, 200000};
        constant struct Hidden secret = {3000000};
        static int own(void) { return table[0] * sizeof(struct Own); }
        int area(Box box) { return box.sides[0] * box.sides[1] + own() + square(GIVEN); }
        int reveal(constant struct Hidden* hidden) { return hidden->value; }
        kernel void other(global int* out) { *out = own(); })");
    kiln::BuildOptions options{.defines = {{"GIVEN", 10}}};
    int result = 6 + 8000 + 100 + 50 + 200'000 + 100 + 3'000'000;
};

} // namespace

TEST_CASE("Linked files share functions and constants, but not macros or static names",
          "[source]") {
    FOR_EACH(opencl_c_compilers());
    const LinkedFiles files;
    if (!subject.has_device) {
        CHECK(subject.target().compile({files.first, files.second}, files.options).kernels.size() ==
              2);
        return;
    }
    const kiln::Device device = subject.device();
    const kiln::Program program = device.build({files.first, files.second}, files.options);
    CHECK(stored_by(device, program) == files.result);
    CHECK(program.kernels().size() == 2);
    CHECK(program.report().dependencies.size() == 3);
    CHECK(stored_by(device, device.build_async({files.second, files.first}, files.options).get()) ==
          files.result);

    CHECK(device.build({files.first, files.second}, files.options).report().origin ==
          kiln::Origin::cache);
    files.folder.write("second.cl",
                       read_file(files.second) + "\nkernel void third(global int* out) {}");
    CHECK(device.build({files.first, files.second}, files.options).kernels().size() == 3);
    CHECK_THROWS_AS(device.build(kiln::Source::join({files.first, files.second}), files.options),
                    kiln::CompileError);
}

TEST_CASE("Files that don't fit together are an error at the line that shows it", "[source]") {
    FOR_EACH(opencl_c_compilers());
    const auto [first, second, message] = GENERATE(table<std::string, std::string, std::string>(
        {{"int f(int x) { return x; }", "int f(int x) { return x; }", "'f' is already defined"},
         {"int f(int x);", "int f(float x) { return 1; }", "'f' has other types"},
         {"struct S { int a; }; int f(struct S s);", "struct S { float a; }; int f(struct S s);",
          "'f' has other types"},
         {"constant int c = 1;", "extern constant long c;", "'c' has other types"},
         {"constant int c = 1;", "constant int c = 1;", "'c' is already defined"},
         {"static int f(void) { return 1; }", "int f(void); kernel void k() { f(); }",
          "'f' is declared, but not defined"},
         {"typedef int T;", "T x;", "unknown type name 'T'"}}));
    INFO(first << " | " << second);
    const kiln::Source source{kiln::Source::from_text(first, "a.cl"),
                              kiln::Source::from_text("", "b.cl"),
                              kiln::Source::from_text('\n' + second, "c.cl")};
    const auto error = error_from<kiln::CompileError>([&] { subject.target().compile(source); });
    CHECK_THAT(error.diagnostics().front().message, has(message));
    CHECK(error.diagnostics().front().file == "c.cl");
    CHECK(error.diagnostics().front().line == 2);
}

TEST_CASE("CUDA C++ can't be linked", "[source]") {
    FOR_EACH(cuda_cpp_subjects());
    const auto error =
        error_from<kiln::ArgumentError>([&] { subject.device().build({"basic.cu", "groups.cu"}); });
    CHECK_THAT(error.what(), has("only OpenCL C is linked"));
}

TEST_CASE("The command links files, and bundles them for a machine that has no sources",
          "[source]") {
    FOR_EACH(opencl_c_subjects());
    const LinkedFiles files;
    const Words common{files.first,   "--link",   files.second,    "--options",
                       "-D GIVEN=10", "--device", subject.selector};
    const auto kiln = [&](Words words, const Words& more) {
        words.insert(words.end(), common.begin(), common.end());
        words.insert(words.end(), more.begin(), more.end());
        return run_kiln(words);
    };
    const Finished result = kiln({"run"}, {"k", "--global", "1", "out=zeros:1", "--print", "out"});
    INFO(result.err);
    CHECK(result.out == std::to_string(files.result) + '\n');

    const Path bundle = files.folder.path() / "both.bundle";
    REQUIRE(kiln({"bundle"}, {"-o", bundle}).status == 0);
    remove(files.first);
    remove(files.second);
    kiln::Config config = runtime().config();
    config.bundles = {bundle};
    const kiln::Runtime shipped(config);
    const kiln::Device device = subject.device(shipped);
    CHECK(stored_by(device, device.build({files.first, files.second}, files.options)) ==
          files.result);
}
