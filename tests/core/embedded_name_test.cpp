// Two parts of one program that give one name to different files.

#include "support/mock.hpp"
#include "support/process.hpp"

using namespace test;

TEST_CASE("Two libraries' different files of one name are an error that names both", "[core]") {
    const Finished finished = run({product("lib/kiln-tests/namesakes")});
    INFO(finished.err);
    const std::string left = "the target 'kiln_left' (folder 'left')";
    const std::string right = "the target 'kiln_right' (folder 'right')";
    const std::string both = left + " and " + right;
    const std::string reversed = right + " and " + left;
    for (const std::string start : {"can't read 'util.cl': ", "can't read 'value.h': "}) {
        CHECK_THAT(finished.out, has(start + both) || has(start + reversed));
    }
    CHECK_THAT(finished.out, has("same.cl is read"));
    CHECK_THAT(finished.out,
               has("left/util.cl'") && has("right/util.cl'") && has("their classes have one name"));
}

TEST_CASE("An embedded name is only in doubt while both of its owners live", "[core]") {
    const std::array one{kiln::EmbeddedFiles::File{"doubt.cl", "// one"},
                         kiln::EmbeddedFiles::File{"doubt.cl", "// hidden"}};
    const std::array two{kiln::EmbeddedFiles::File{"doubt.cl", "// two"}};
    const kiln::EmbeddedFiles first(one, "the first");
    const auto text = [] { return runtime().preprocess("doubt.cl").snapshot.files.front().text; };
    {
        const kiln::EmbeddedFiles second(two, "the second");
        CHECK_THAT(message_from<kiln::SourceError>(text), has("the first and the second"));
    }
    CHECK_THAT(text(), has("// one"));
}

TEST_CASE("Two embedded bundles of one name both count", "[core]") {
    MockSetup setup;
    setup.config.search_paths = {setup.folder.path()};
    const auto bundle_of = [&](const std::string& text) {
        const Path source = setup.folder.write("util.cl", text);
        const kiln::Bundle bundle = kiln::Bundle::compile(
            {{{"util.cl", {}}}, {kiln::Runtime(setup.config).device().target()}});
        remove(source);
        return std::string(bundle.bytes());
    };
    const std::array bytes{bundle_of("// one"), bundle_of("// two")};
    const std::array one{kiln::EmbeddedFiles::File{"app.kilnbundle", bytes[0]}};
    const std::array two{kiln::EmbeddedFiles::File{"app.kilnbundle", bytes[1]}};
    const kiln::EmbeddedFiles first(one, "the first");
    const kiln::EmbeddedFiles second(two, "the second");
    CHECK_THROWS_WITH(kiln::Runtime(setup.config).device().build("util.cl"),
                      has("of the first") && has("of the second") && has("different sources"));
}
