// Kiln reads a program's signatures itself, so it must know the macros of an OpenCL driver.
#include "support/devices.hpp"
#include "support/process.hpp"

using namespace test;

namespace {} // namespace

TEST_CASE("A type that the driver's macros choose is checked, whatever the options", "[source]") {
    FOR_EACH(opencl_drivers());
    const std::string option = GENERATE("-w", "-Werror", "-DCHOSEN=64");
    INFO(option);
    const Folder folder;
    const Path file =
        folder.write("k.cl", "#if __OPENCL_C_VERSION__ >= 100 && __has_attribute(packed)\n"
                             "#if !defined(CHOSEN) || CHOSEN == 64\n"
                             "typedef long number;\n"
                             "#endif\n"
                             "#else\n"
                             "typedef float number;\n"
                             "#endif\n"
                             "kernel void k(global number* out) { *out = 7; }\n");
    // In a process of its own, since after one -w NVIDIA's driver never warns again.
    const Finished finished =
        run_kiln({"build", file, "--device", subject.selector, "--raw", "opencl=" + option});
    INFO(finished.err);
    CHECK_THAT(finished.out, has("k(global long* out)") && !has("kiln_"));
}

TEST_CASE("A cold build that succeeds prints nothing, even where Kiln had to ask the driver",
          "[source]") {
    FOR_EACH(opencl_drivers());
    const Folder folder;
    folder.write("value_100.h", "#define VALUE 5\n");
    const Path file = folder.write("k.cl", "#ifndef NULL\n#define NULL 0\n#endif\n"
                                           "#define QUOTE(x) #x\n"
                                           "#define JOIN(a, b) QUOTE(a##b.h)\n"
                                           "#define NAME(version) JOIN(value_, version)\n"
                                           "#ifdef __ENDIAN_LITTLE__\n"
                                           "#include NAME(CL_VERSION_1_0)\n"
                                           "#endif\n"
                                           "kernel void k(global int* out) { *out = VALUE; }\n");
    const ScopedVariable cache("KILN_CACHE_DIR", folder / "cache");
    const Finished finished = run_kiln({"run", file, "k", "--global", "1", "out=zeros:1", "--print",
                                        "out", "--device", subject.selector});
    CHECK(finished.out == "5\n");
    CHECK(finished.err.empty());
}

TEST_CASE("Headers that all include each other fail at once", "[source]") {
    FOR_EACH(compilers());
    const Folder folder;
    const Words names{"a.h", "b.h", "c.h", "d.h"};
    for (const std::string& name : names) {
        std::string text;
        for (const std::string& other : names) {
            text += other == name ? "" : "#include \"" + other + "\"\n";
        }
        folder.write(name, text);
    }
    // The cap is on the processor's time, which a busy machine doesn't change. Walking every path
    // would take years.
    Words words{"prlimit", "--core=0", "--cpu=60"};
    std::ranges::copy(
        kiln_command({"build", folder.write("k" + subject.extension, "#include \"a.h\""),
                      subject.has_device ? "--device" : "--target", subject.selector}),
        std::back_inserter(words));
    const Finished finished = run(words);
    CHECK(finished.status == 1);
    CHECK_THAT(finished.err, has("includes itself"));
}
