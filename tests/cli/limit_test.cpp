#include "support/catch.hpp"
#include "support/process.hpp"
#include "support/sanitizers.hpp"

using namespace test;

namespace {

/// `count` copies of `text`, with each @ as the copy's number, and each $ as the one before.
std::string series(int count, std::string_view text) {
    std::string all;
    for (int number = 1; number <= count; ++number) {
        for (const char c : text) {
            all += c == '@' || c == '$' ? std::to_string(c == '@' ? number : number - 1)
                                        : std::string(1, c);
        }
    }
    return all;
}

/// The caps are on the processor's time, which a busy machine doesn't change, and on memory.
Finished run_capped(const Words& arguments) {
    if (on_windows) {
        skip("the caps on time and memory, which need prlimit");
        return run_kiln(arguments);
    }
    // A sanitizer reserves terabytes of addresses, so it has to watch the memory itself.
    Words words{"prlimit", "--core=0", is_sanitized ? "--cpu=100" : "--cpu=10",
                is_sanitized ? "--as=unlimited" : "--as=1073741824"};
    const char* const options = std::getenv("ASAN_OPTIONS"); // NOLINT(concurrency-mt-unsafe)
    const ScopedVariable cap("ASAN_OPTIONS", std::string(options != nullptr ? options : "") +
                                                 ":hard_rss_limit_mb=4096");
    std::ranges::copy(kiln_command(arguments), std::back_inserter(words));
    return run(words);
}

/// `kiln wrap` reads a program as a build does, and needs no driver.
Finished wrap_capped(const Folder& folder, const std::string& text) {
    return run_capped({"wrap", folder.write("k.cl", text + "\nkernel void k() {}\n")});
}

} // namespace

TEST_CASE("A program beyond a limit is refused by its name, in little time and memory",
          "[cli][long]") {
    const Folder folder;
    for (int level = 0; level < 200; ++level) {
        folder.write(std::to_string(level) + ".h",
                     "#include \"" + std::to_string(level + 1) + ".h\"");
    }
    std::filesystem::resize_file(folder.write("huge.h", ""), std::uint64_t{1} << 36U);
    const std::vector<std::pair<std::string, std::string>> cases{
        {"#include \"huge.h\"", "limit of 64MiB"},
        {"#include \"0.h\"", "limit of 128"},
        {"#include \"k.cl\"\n#include \"k.cl\"", "limit of 16"},
        {series(300, "#define M@ M$\n") + "M300", "limit of 256"},
        {"#define M0 " + series(500, "x ") + '\n' + series(60, "#define M@ M$ M$\n") + "M60",
         "limit of 5000000"},
        {"#if " + series(100'000, "!") + "1\n#endif", "1024 signs"},
        {"#define L " + series(200, "(") + "\n#if " + series(1000, "L ") + "\n#endif",
         "limit of 256"},
        {"void f() " + series(20'000, "{"), "limit of 1024"},
        {"constant int x = " + series(20'000, "(") + ';', "limit of 1024"},
        {"constant int x = " + series(20'000, "1 + ") + "1;", "limit of 4096"},
        {"typedef int T0;" + series(1000, "typedef T$* T@;"), "limit of 64"},
        {"constant char a[1L << 40] = {0};", "limit of 2 GiB"},
        {"constant char a[2000000000] = {[1999999999] = 1};", "limit of 16777216"},
        {"constant char a[][9000000] = {" + series(100, "[@][8999999] = 1,") + "};",
         "limit of 16777216"},
        {"typedef void F0(int);" + series(60, "typedef void F@(F$, F$);") + "F60 f; F60 f;",
         "no pointers to functions"},
        {series(300'000, "/* "), "comment"}};
    for (const auto& [text, message] : cases) {
        INFO(text.substr(0, 80));
        const Finished finished = wrap_capped(folder, text);
        CHECK(finished.status == 1);
        CHECK_THAT(finished.err.substr(0, 20'000), has(message));
    }
}

TEST_CASE("What is odd but within the limits takes little time and memory", "[cli]") {
    const Folder folder;
    for (const std::string& text :
         {"void f(global int* p) { " + series(100, "sizeof(p + ") + "0" + series(100, ")[0]") +
              "; }",
          "constant char a[1][20000] = {" + series(19'999, "[0][@] = 1,") + "};",
          "#if 0\n\"" + series(300'000, "\\\"") + "\n#endif"}) {
        INFO(text.substr(0, 80));
        CHECK(wrap_capped(folder, text).status == 0);
    }
}

TEST_CASE("A bundle beyond the limit is refused before it is read", "[cli]") {
    const Folder folder;
    const Path bundle = folder.write("a.kilnbundle", "KILNBNDL");
    std::filesystem::resize_file(bundle, std::uint64_t{1} << 36U);
    const Finished finished = run_capped({"bundle", "--list", bundle});
    CHECK(finished.status == 1);
    CHECK_THAT(finished.err, has("limit of 1 GiB"));
}
