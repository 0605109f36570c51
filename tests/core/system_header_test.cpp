// The cache covers what nvcc takes from the machine. CPATH puts the tests' folders on its search
// path.
#include "support/cuda_compilers.hpp"

using namespace test;

namespace {

/// A program whose kernel's parameter has the type that a system header gives it.
class TypeFromSystem {
public:
    TypeFromSystem() {
        create_directories(folder / "first");
        folder.write("second/lib/outer.h", "#include <inner.h>\n");
        folder.write("second/inner.h", "typedef int chosen;\n");
    }

    /// Such as "int, compiled". Each build is by a new runtime, so it goes by the disk.
    std::string build() const { return describe(cuda_target_with({}).compile(source)); }

    static std::string describe(const kiln::BuildReport& report) {
        return report.kernels.at(0).parameters.at(0).type +
               (report.origin == kiln::Origin::cache ? ", cached" : ", compiled");
    }

    std::string search_path(std::initializer_list<const char*> names) const {
        std::string path;
        for (const char* name : names) {
            path += (path.empty() ? "" : ":") + (folder / name).string();
        }
        return path;
    }

    const Folder folder;
    const kiln::Source source = cuda_text("#include <lib/outer.h>\n__global__ void k(chosen x) {}");

private:
    ScopedVariable path_{"CPATH", search_path({"absent", "first", "second"})};
};

} // namespace

TEST_CASE("A system header that changes, or is hidden by a new one, gives a new compile",
          "[cuda]") {
    if (!has_nvrtc_and_nvcc()) {
        return;
    }
    const TypeFromSystem program;
    // The first is compiled in a worker, and this runtime also has it in memory.
    const kiln::Target target = cuda_target_with({});
    CHECK(program.describe(target.compile_async(program.source).get()) == "int, compiled");
    program.folder.write("first/unrelated.h", "");
    CHECK(program.build() == "int, cached");

    program.folder.write("second/inner.h", "typedef short chosen;\n");
    CHECK(program.describe(target.compile(program.source)) == "short, compiled");
    program.folder.write("first/inner.h", "typedef float chosen;\n");
    CHECK(program.build() == "float, compiled");
    CHECK(program.build() == "float, cached");
}

TEST_CASE("Each other way in which nvcc comes to read other headers gives a new compile",
          "[cuda][long]") {
    if (!has_nvrtc_and_nvcc()) {
        return;
    }
    const TypeFromSystem program;
    const Folder& folder = program.folder;
    folder.write("second/lib/outer.h", "#if __has_include(<extra/wish.h>)\ntypedef char chosen;\n"
                                       "#else\n#include \"inner.h\"\n#endif\n");
    CHECK(program.build() == "int, compiled");

    // A folder of the search path comes to be.
    folder.write("absent/inner.h", "typedef short chosen;\n");
    CHECK(program.build() == "short, compiled");
    {
        const ScopedVariable other("CPATH", program.search_path({"second"}));
        CHECK(program.build() == "int, compiled");
    }
    CHECK(program.build() == "short, compiled");

    // A name in quotes is found beside its includer. Then that link is pointed elsewhere.
    create_symlink(folder.write("a.h", "typedef float chosen;\n"), folder / "second/lib/inner.h");
    CHECK(program.build() == "float, compiled");
    remove(folder / "second/lib/inner.h");
    create_symlink(folder.write("b.h", "typedef double chosen;\n"), folder / "second/lib/inner.h");
    CHECK(program.build() == "double, compiled");

    folder.write("second/extra/wish.h", "");
    CHECK(program.build() == "char, compiled");
    CHECK(program.build() == "char, cached");
}

TEST_CASE("Another C++ compiler gives a new compile, and so does a header that changed during one",
          "[cuda][long]") {
    if (!has_nvrtc_and_nvcc()) {
        return;
    }
    const TypeFromSystem program;
    const Folder& folder = program.folder;
    folder.write("second/inner.h",
                 "#ifndef TYPE\n#define TYPE int\n#endif\ntypedef TYPE chosen;\n");
    const std::string path = std::getenv("PATH"); // NOLINT(concurrency-mt-unsafe)
    const auto write_gcc = [&](const std::string& commands) {
        permissions(folder.write("bin/gcc", "#!/bin/sh\nPATH='" + path + "'\n" + commands),
                    std::filesystem::perms::owner_all);
    };
    const ScopedVariable programs("PATH", (folder / "bin").string() + ':' + path);
    const ScopedVariable no_other("NVCC_CCBIN", std::nullopt);
    CHECK(program.build() == "int, compiled");
    write_gcc("exec gcc -DTYPE=short \"$@\"\n");
    CHECK(program.build() == "short, compiled");

    // This one edits the header right after the program's preprocessing has read it, once.
    const std::string edit = "mv '" + folder.write("next.h", "").string() + "' '" +
                             (folder / "gone.h").string() +
                             "' 2>/dev/null && echo 'typedef float chosen;' >'" +
                             (folder / "second/inner.h").string() + "'";
    write_gcc("gcc -DTYPE=char \"$@\" || exit\ncase \"$*\" in *kiln_input*) " + edit +
              ";; esac\nexit 0\n");
    CHECK(program.build() == "char, compiled");
    CHECK(program.build() == "float, compiled");
    CHECK(program.build() == "float, cached");
}
