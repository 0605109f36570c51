#include "support/devices.hpp"

using namespace test;
namespace fs = std::filesystem;

namespace {

/// Files in a folder, and a compiler to ask what they mean.
struct Tree {
    explicit Tree(Subject given) : subject(std::move(given)) {}

    Path main(const std::string& text) const {
        return folder.write("src/main" + subject.extension, text);
    }

    /// Compiles `text`, followed by lines that fail unless `condition` holds.
    kiln::BuildReport require(const std::string& text, const std::string& condition) const {
        return subject.target().compile(main(text + "\n#if !(" + condition +
                                             ")\n#error wrong\n#endif\n" + subject.storing("1")),
                                        options);
    }

    kiln::Diagnostic first_error(const std::string& text) const {
        const auto error =
            error_from<kiln::CompileError>([&] { subject.target().compile(main(text), options); });
        CHECK_THAT(error.what() + error.log(), !has("kiln_") && !has("kiln-sources"));
        return *std::ranges::find(error.diagnostics(), kiln::Severity::error,
                                  &kiln::Diagnostic::severity);
    }

    Subject subject;
    Folder folder;
    kiln::BuildOptions options{.include_roots = {folder / "root 1", folder / "root 2"}};
};

} // namespace

TEST_CASE("Headers are found where a C compiler finds them", "[source]") {
    FOR_EACH(compilers());
    const Tree tree(subject);
    tree.folder.write("src/a.h", "#define BESIDE 1");
    tree.folder.write("root 1/a.h", "#define FIRST_ROOT 1");
    tree.folder.write("root 2/a.h", "#error hidden by the first root");
    tree.folder.write("root 2/lib/b.h", "#include \"c.h\"\n#include \"../../up é.h\"");
    tree.folder.write("root 2/lib/c.h", "#define SIBLING 1");
    tree.folder.write("src/c.h", "#error not beside the file that includes it");
    tree.folder.write("up é.h", "#define UP 1");
    const Path absolute = tree.folder.write("far/d.h", "#define ABSOLUTE 1");
    tree.folder.write("far/deep/e.h", "#include \"../f.h\"");
    tree.folder.write("far/f.h", "#define THROUGH_LINK 1");
    if (on_windows) {
        skip("a header behind a link to a folder, which MinGW can't make");
        tree.folder.write("src/link/e.h", "#include \"../../far/f.h\"");
    } else {
        fs::create_directory_symlink("../far/deep", tree.folder / "src/link");
    }
    fs::create_directories(tree.folder / "src/g.h");
    tree.folder.write("root 2/g.h", "#define PAST_A_FOLDER 1");

    const kiln::BuildReport report = tree.require(
        "#include \"./a.h\"\n # /* odd */ include <a.h> // a comment\n#inc\\\nlude \"lib//b.h\"\n"
        "#include \"" +
            absolute.string() + "\"\n#include \"link/e.h\"\n#include \"g.h\"",
        "BESIDE && FIRST_ROOT && SIBLING && UP && ABSOLUTE && THROUGH_LINK && PAST_A_FOLDER && "
        "__LINE__ == 8");
    CHECK(report.dependencies.size() == 10);
    CHECK(report.dependencies.at(5) == tree.folder / "up é.h");
}

TEST_CASE("#pragma once holds however the header is spelled, and guarded cycles build",
          "[source]") {
    FOR_EACH(compilers());
    const Tree tree(subject);
    tree.folder.write(
        "src/sub/once.h",
        "#pragma once\n#ifdef ONCE\n#error twice\n#endif\n#define ONCE 1\n#include \"once.h\"");
    if (on_windows) {
        fs::create_hard_link(tree.folder / "src/sub/once.h", tree.folder / "src/alias.h");
    } else {
        fs::create_symlink("sub/once.h", tree.folder / "src/alias.h");
    }
    tree.folder.write("src/a.h", "#ifndef A\n#define A 1\n#include \"b.h\"\n#endif");
    tree.folder.write("src/b.h", "#ifndef B\n#define B 1\n#include \"a.h\"\n#endif");
    tree.folder.write("src/twice.h", "#ifdef FIRST\n#define SECOND 1\n#endif\n#define FIRST");
    CHECK_NOTHROW(tree.require(
        "#include \"sub/once.h\"\n#include \"sub/../sub/once.h\"\n#include \"alias.h\"\n"
        "#include \"a.h\"\n#include \"twice.h\"\n#include \"twice.h\"",
        "ONCE && A && B && SECOND"));
}

TEST_CASE("An unguarded cycle is an error with the chain", "[source]") {
    FOR_EACH(compilers());
    const Tree tree(subject);
    tree.folder.write("src/a.h", "\n#include \"b.h\"\n#include \"b.h\"");
    tree.folder.write("src/b.h", "\n\n#include \"a.h\"\n#include \"a.h\"");
    const kiln::Diagnostic error = tree.first_error("#include \"a.h\"");
    CHECK_THAT(kiln::to_string(error), has("includes itself") && has("a.h") && has("b.h"));
    REQUIRE_FALSE(error.include_chain.empty());
    CHECK(error.include_chain.back().file == tree.main(""));
}

TEST_CASE("A missing header is no error in a comment, a string or a branch not taken", "[source]") {
    FOR_EACH(compilers());
    const Tree tree(subject);
    const std::string raw =
        subject.is_cuda_cpp()
            ? "constexpr auto r = R\"x(\n#include \"no.h\"\n/*)x\"; constexpr int n = 1'0;\n"
            : "";
    tree.folder.write("src/yes.h", "#define YES 1");
    CHECK_NOTHROW(tree.require("/*\n#include \"no.h\"\n*/\n// \\\n#include \"no.h\"\n"
                               "#define TEXT \"/* \\\n#include <no.h>\"\n"
                               "#if 0\nit's\n#include \"no.h\"\n#endif\n"
                               "#if !defined(__OPENCL_VERSION__) && "
                               "!defined(__CUDA_ARCH__)\n#include <no.h>\n#include NO\n#endif\n" +
                                   raw + "#include \"yes.h\"",
                               "YES"));
}

TEST_CASE("A missing header that is reached names the line and the places searched", "[source]") {
    FOR_EACH(compilers());
    const Tree tree(subject);
    const Path header = tree.folder.write(
        "root 2/a.h",
        "\n#if defined(__OPENCL_VERSION__) || defined(__CUDA_ARCH__)\n  #include \"no.h\"\n#endif");
    // The compiler would find this one by itself.
    tree.folder.write("here/no.h", "");
    const ScopedWorkingDirectory inside(tree.folder / "here");

    const kiln::Diagnostic error =
        tree.first_error("#ifdef NEVER\n#include <a.h>\n#endif\n#include <a.h>");
    CHECK(error.file == header);
    CHECK(error.line == 3);
    CHECK(error.column == 12);
    CHECK_THAT(error.message, has("'no.h' was not found") && has(tree.folder / "root 2/no.h") &&
                                  has(tree.folder / "root 1/no.h"));
    REQUIRE(error.include_chain.size() == 1);
    CHECK(error.include_chain[0].line == 4);
    CHECK_THAT(tree.first_error("#define NAME \"no.h\"\n#include NAME").message,
               has("'no.h' was not found"));
    // Only nvcc may read the system's headers.
    if (!subject.is_cuda() || !subject.is_cuda_cpp()) {
        CHECK_THAT(tree.first_error("#include <unistd.h>").message,
                   has("'unistd.h' was not found"));
    }
    CHECK_THAT(tree.first_error("#include NOTHING").message, has("NOTHING expands to 'NOTHING'"));
    CHECK_THAT(tree.first_error("#include_next <no.h>").message, has("not supported"));
}

TEST_CASE("A macro may name a header, differently each time", "[source]") {
    FOR_EACH(compilers());
    Tree tree(subject);
    tree.options.defines["CHOSEN"] = "\"sub/é one.h\"";
    tree.folder.write("src/sub/é one.h", "#define ONE 1");
    tree.folder.write("src/dispatch.h", "#include NAME\n#undef NAME");
    tree.folder.write("root 1/lib/two.h", "#define TWO 1");
    tree.folder.write("src/three.h", "#define THREE 1");
    CHECK_NOTHROW(
        tree.require("#include CHOSEN\n#define NAME <lib/two.h>\n#include \"dispatch.h\"\n"
                     "#define QUOTE(x) #x\n#define NAME QUOTE(three.h)\n#include \"dispatch.h\"",
                     "ONE && TWO && THREE"));
}

TEST_CASE("__has_include answers as an include would", "[source]") {
    FOR_EACH(compilers());
    const Tree tree(subject);
    tree.folder.write("src/a.h", "");
    tree.folder.write("here/no.h", "");
    const ScopedWorkingDirectory inside(tree.folder / "here");
    CHECK_NOTHROW(tree.require(
        "#define HAS(x) __has_include(x)\n#define HAS_A __has_include(\"a.h\")\n"
        "#define NAME \"a.h\"\n#if 0\n#elif __has_include(NAME)\n#define BY_MACRO 1\n#endif",
        "__has_include(\"a.h\") && !__has_include(<a.h>) && !__has_include(\"no.h\") && "
        "HAS(\"a.h\") && !HAS(\"no.h\") && HAS_A && BY_MACRO && __LINE__ == 8"));
}

TEST_CASE("CUDA C++ finds its toolkit's headers, after the user's", "[source]") {
    FOR_EACH(compilers());
    if (subject.is_cuda_cpp()) {
        const Tree tree(subject);
        tree.folder.write("root 1/cuda_bf16.h", "#define MINE 1");
        const kiln::BuildReport report =
            tree.require("#include \"cuda_fp16.h\"\n#include <cuda_bf16.h>\n__device__ __half h;",
                         "MINE && __has_include(<cuda/std/cstdint>)");
        CHECK(report.dependencies.size() == 2);
    }
}

TEST_CASE("A byte-order mark, CRLF and no last newline change nothing", "[source]") {
    FOR_EACH(compilers());
    const Tree tree(subject);
    tree.folder.write("src/a.h",
                      "\xEF\xBB\xBF#define A \\\r\n 1 // caf\xE9\r\n#define LINE_OK 1 // \\");
    CHECK_NOTHROW(
        tree.require("\xEF\xBB\xBF#include \"a.h\"\r\n\r", "A && LINE_OK && __LINE__ == 3"));
    tree.folder.write("src/wide.h", std::string("\xFF\xFE/\0/\0", 6));
    CHECK_THAT(tree.first_error("#include \"wide.h\"").message, has("UTF-16"));
}

TEST_CASE("Sources beyond the limits are refused", "[source]") {
    FOR_EACH(compilers());
    const Tree tree(subject);
    for (int level = 0; level < 300; ++level) {
        tree.folder.write("src/" + std::to_string(level) + ".h",
                          level < 299 ? "#include \"" + std::to_string(level + 1) + ".h\""
                                      : "#define END 1");
    }
    CHECK_NOTHROW(tree.require("#include \"180.h\"", "END"));
    CHECK_THAT(tree.first_error("#include \"0.h\"").message, has("limit of 128"));
    CHECK_THAT(tree.first_error("#include \"/dev/zero\"").message, has("not a regular file"));

    const Path huge = tree.main("");
    fs::resize_file(huge, std::uintmax_t{1} << 36U);
    const auto error = error_from<kiln::SourceError>([&] { subject.target().compile(huge); });
    CHECK(error.code() == kiln::ErrorCode::limit_exceeded);
    CHECK_THAT(error.what(), has("64MiB"));
}

TEST_CASE("Headers go to the compiler through a folder that is removed again", "[source]") {
    FOR_EACH(compilers());
    const Tree tree(subject);
    fs::create_directory(tree.folder / "tmp");
    const ScopedVariable temporary(temporary_variable, tree.folder / "tmp");
    tree.folder.write("a.h", "#define A 1");
    tree.require("#include \"../a.h\"", "A");
    tree.first_error("#include \"../a.h\"\nwrong");
    for (const fs::directory_entry& entry : fs::directory_iterator(tree.folder / "tmp")) {
        CHECK_THAT(Path(entry.path().filename()).string(), !has("kiln") && !has(".h"));
    }
}
