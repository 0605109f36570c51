#include "fixtures/mishaps.hpp"
#include "support/mock.hpp"

using namespace test;

TEST_CASE("A plugin that isn't wanted is not loaded, and neither are its libraries", "[core]") {
    const Folder folder;
    const char* const json =
        GENERATE("{}", R"({"backends": ["opencl"], "options": {"url": {"timeout_ms": 5}}})");
    const ScopedVariable config("KILN_CONFIG", folder.write("kiln.json", json));
    // A driver may link libcurl by itself, so this looks for the plugin that would bring it in.
    CHECK_THAT(mishap("libraries", "opencl"),
               has("libkiln-opencl.so") && !has("libkiln-cuda.so") && !has("libkiln-url.so"));
}

TEST_CASE("A plugin with no manifest is known by what it declares, whatever its file is called",
          "[core]") {
    MockSetup mock;
    create_directory(mock.folder / "plugins");
    copy(product("lib/kiln-tests/mock/libkiln-alpha.so"),
         mock.folder / ("plugins/libkiln-cuda" + library_extension));
    mock.config.plugin_paths = {mock.folder / "plugins"};
    mock.config.backends = {"alpha"};
    CHECK(kiln::Runtime(mock.config).device().backend() == "alpha");
}

TEST_CASE("A manifest that is malformed or untrue, or whose plugin is broken, is reported",
          "[core]") {
    MockSetup mock;
    create_directory(mock.folder / "plugins");
    mock.config.plugin_paths = {mock.folder / "plugins"};
    mock.config.backends = {"alpha"};
    const auto problem_with = [&](const std::string& manifest) {
        mock.folder.write("plugins/libkiln-alpha.kilnplugin", manifest);
        const kiln::Runtime runtime(mock.config);
        CHECK(runtime.devices().empty());
        CHECK_THROWS_AS(runtime.target("alpha:mock"), kiln::PluginError);
        const std::vector<kiln::Finding> findings = runtime.examine();
        CHECK(std::ranges::count(findings, kiln::Grade::problem, &kiln::Finding::grade) >= 1);
        const kiln::AbsentBackend absent = runtime.absent_backends().front();
        CHECK(absent.code == kiln::ErrorCode::plugin_failure);
        return absent.name + ": " + absent.reason;
    };
    const std::string plain = R"({"name": "alpha", "backend_priority": 1001})";
    const Path library = mock.folder.write("plugins/libkiln-alpha" + library_extension, "text");
    CHECK_THAT(problem_with(plain), has("alpha: its plugin can't be loaded"));

    remove(library);
    copy(product("lib/kiln-tests/mock/libkiln-alpha.so"), library);
    CHECK_THAT(problem_with(plain), has("declares something else than its manifest"));
    CHECK_THAT(problem_with("{"), has("libkiln-alpha.kilnplugin is wrong"));
    CHECK_THAT(problem_with("{}"), has("is wrong") && has("'name'"));
    CHECK_THAT(problem_with(R"({"name": "alpha", "options": {"a": "colour"}})"),
               has("\"colour\" is no kind of option"));
}
