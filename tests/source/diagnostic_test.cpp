#include "support/devices.hpp"

using namespace test;

TEST_CASE("A compile error has the user's file, line, column and include chain", "[source]") {
    FOR_EACH(compilers());
    const Folder folder;
    const Path main = folder.write("a (1):2" + subject.extension,
                                   "\xEF\xBB\xBF// one\r\n#include \"inc/b.h\"\r\n");
    const Path middle = folder.write("inc/b.h", "/*\n*/\n#define NEXT \"c d.h\"\n#include NEXT");
    const std::string line = subject.storing("\t1 + /* é */ unknown");
    const Path inner = folder.write("inc/c d.h", "#define A \\\n  1\n" + line);

    const auto error = error_from<kiln::CompileError>(
        [&] { subject.target().compile(main, {.defines = {{"X", 1}}}); });
    CHECK(error.code() == kiln::ErrorCode::compile_failed);
    CHECK(subject.selector.starts_with(error.backend() + ':'));
    CHECK_THAT(error.log(), has("unknown") && has(inner) && !has("kiln_") && !has("kiln-sources"));
    CHECK_THAT(error.what(), has(inner.string() + ":3:"));
    CHECK(error.dependencies().size() == 3);

    const kiln::Diagnostic& diagnostic = error.diagnostics().at(0);
    CHECK(diagnostic.severity == kiln::Severity::error);
    CHECK(diagnostic.file == inner);
    CHECK(diagnostic.line == 3);
    if (subject.tells_columns()) {
        // NVRTC for Windows counts characters, where all others count bytes.
        const bool counts_characters = on_windows && subject.is_cuda() && subject.is_cuda_cpp();
        CHECK(diagnostic.column == line.find("unknown") + (counts_characters ? 0 : 1));
    }
    CHECK_THAT(diagnostic.message, has("unknown"));
    CHECK(diagnostic.source_line + '\n' == line);
    REQUIRE(diagnostic.include_chain.size() == 2);
    CHECK(diagnostic.include_chain[0].file == middle);
    CHECK(diagnostic.include_chain[0].line == 4);
    CHECK(diagnostic.include_chain[1].file == main);
    CHECK(diagnostic.include_chain[1].line == 2);
}

TEST_CASE("An error in the main file is at its line, with the backend's own code", "[source]") {
    FOR_EACH(compilers());
    const std::string name = "quote\"and\\slash" + subject.extension;
    const auto error = error_from<kiln::CompileError>([&] {
        subject.target().compile(
            kiln::Source::from_text("#ifdef USER_MACRO\n#endif\n" + subject.storing("unknown"),
                                    name),
            {.defines = {{"A", 1}, {"B", 2}}});
    });
    CHECK(error.diagnostics().at(0).file == name);
    CHECK(error.diagnostics().at(0).line == 3);
    CHECK(error.native_code() == (subject.is_cuda() ? 6 : subject.is_host() ? 1 : -11));
}

TEST_CASE("An error with no place in the source is still a diagnostic", "[source]") {
    FOR_EACH(compilers());
    const std::string declaration =
        subject.is_cuda_cpp() ? "__device__ int nowhere();\n" : "int nowhere(void);\n";
    CHECK_THAT(message_from<kiln::CompileError>([&] {
                   subject.target().compile(kiln::Source::from_text(
                       declaration + subject.storing("nowhere()"), "a" + subject.extension));
               }),
               has("nowhere"));
}

TEST_CASE("A successful build keeps its warnings, from the cache too", "[source]") {
    FOR_EACH(compilers());
    const Folder folder;
    const Path file =
        folder.write("a" + subject.extension, "\n#warning look here\n" + subject.storing("1"));
    kiln::Config config = kiln::Config::defaults();
    config.cache.dir = folder / "cache";
    // The last round could be served by the vendor's own cache.
    for (const kiln::Origin origin :
         {kiln::Origin::compiled, kiln::Origin::cache, kiln::Origin::compiled}) {
        const kiln::Runtime runtime(config);
        const kiln::BuildReport report = subject.target(runtime).compile(file);
        CHECK(report.origin == origin);
        CHECK_THAT(report.log, has("look here"));
        REQUIRE(report.diagnostics.size() == 1);
        CHECK(report.diagnostics[0].severity == kiln::Severity::warning);
        CHECK(report.diagnostics[0].file == file);
        CHECK(report.diagnostics[0].source_line == "#warning look here");
        if (origin == kiln::Origin::cache) {
            runtime.clear_cache();
        }
    }
}

TEST_CASE("Warnings follow an edit that leaves the preprocessed source as it was", "[source]") {
    FOR_EACH(compilers());
    const Folder folder;
    const auto log_with = [&](const std::string& line) {
        const std::string text = line + '\n' + subject.storing("1");
        return subject.target().compile(folder.write("a" + subject.extension, text)).log;
    };
    CHECK_THAT(log_with("#warning one"), has("one"));
    CHECK_THAT(log_with("#warning another"), has("another"));
    CHECK_THAT(log_with(""), !has("warning"));
}

TEST_CASE("A diagnostic reads like a compiler's", "[core]") {
    const kiln::Diagnostic diagnostic{.file = "b.h",
                                      .line = 12,
                                      .column = 7,
                                      .message = "no",
                                      .include_chain = {{"a.h", 3}, {"a.cl", 1}},
                                      .source_line = "\té + x;"};
    CHECK(kiln::to_string(diagnostic) == "In file included from a.cl:1:\n"
                                         "In file included from a.h:3:\n"
                                         "b.h:12:7: error: no\n"
                                         "   12 | \té + x;\n"
                                         "      | \t    ^");
    CHECK_THAT(kiln::to_string(diagnostic, true), has("\033[1;31merror:\033[0m"));
    CHECK(kiln::to_string(kiln::Diagnostic{.severity = kiln::Severity::note, .message = "x"}) ==
          "note: x");
}
