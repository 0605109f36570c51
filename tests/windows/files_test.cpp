// Paths and files as Windows has them, from base/ up to a build.
#include "base/files/folders.hpp"
#include "base/files/paths.hpp"
#include "base/files/replace_file.hpp"
#include "base/libraries/library.hpp"
#include "base/text/words.hpp"
#include "support/mock.hpp"
#include "support/process.hpp"

#include <fstream>
#include <future>
#include <thread>

using namespace test;

namespace {

std::string with_backslashes(std::string path) {
    std::ranges::replace(path, '/', '\\');
    return path;
}

/// Builds a source with a header, in a runtime of its own that keeps its cache in `folder` too.
void check_builds_in(const std::string& folder) {
    base::make_folders(folder + "\\parts");
    base::write_user_file(folder + "\\parts\\a.cl", "#include \"..\\b.h\"\n#include <c.h>\n");
    base::write_user_file(folder + "\\b.h", "// b\n");
    base::write_user_file(folder + "\\c.h", "// c\n");
    base::write_user_file(folder + "\\kiln.json",
                          R"({"include_roots": ["."], "cache": {"dir": "cache"}})");
    const MockSetup mock;
    kiln::Config config = kiln::Config::load(folder + "\\kiln.json");
    config.plugin_paths = mock.config.plugin_paths;
    const auto build = [&] {
        return kiln::Runtime(config).device("alpha").build(folder + "\\parts\\a.cl").report();
    };
    const kiln::BuildReport first = build();
    const std::string top = base::with_slashes(folder);
    CHECK(first.dependencies == Words{top + "/parts/a.cl", top + "/b.h", top + "/c.h"});
    CHECK(first.origin == kiln::Origin::compiled);
    CHECK(build().origin == kiln::Origin::cache);
    CHECK(base::names_in(folder + "\\cache", "user-").size() == 1);
    CHECK(kiln::Runtime(config).clear_cache().programs == 1);
}

} // namespace

TEST_CASE("Drives and shares are roots", "[windows]") {
    CHECK(base::root_length(R"(C:\a)") == 3);
    CHECK(base::root_length("c:a") == 2);
    CHECK(base::root_length(R"(\a)") == 1);
    CHECK(base::root_length(R"(\\server\share\a)") == 15);
    CHECK(base::root_length("//server/share") == 14);
    CHECK(base::root_length(R"(a\b)") == 0);
    CHECK_FALSE(base::is_absolute("c:a"));
    CHECK_FALSE(base::is_absolute(R"(\a)"));
    CHECK(base::join_paths("C:\\a", R"(\\server\share\b)").string() == R"(\\server\share\b)");
    CHECK(base::normal_path("//server/share/a/../../b/./c").string() == R"(\\server\share\b\c)");
}

TEST_CASE("A build works below a drive letter, with backslashes", "[windows]") {
    const Folder folder;
    check_builds_in(with_backslashes(folder / "Ελληνικά и кириллица"));
}

TEST_CASE("A build works in a folder whose path has 400 characters", "[windows]") {
    const Folder folder;
    const std::string part(200, 'x');
    check_builds_in(with_backslashes(folder / part / part));
}

TEST_CASE("A build works on a share", "[windows]") {
    const std::optional<std::string> share = get_variable("KILN_TEST_SHARE");
    if (!share) {
        skip(R"(KILN_TEST_SHARE names no folder such as \\server\share)");
        return;
    }
    const Folder unique;
    check_builds_in(*share + '\\' + unique.path().filename().string());
}

TEST_CASE("The configuration is in APPDATA, the cache in LOCALAPPDATA, and ~ is USERPROFILE",
          "[windows]") {
    const Folder folder;
    folder.write("roaming/kiln/kiln.json", R"({"search_paths": ["~\\kernels"]})");
    const ScopedVariable roaming("APPDATA", with_backslashes(folder / "roaming"));
    const ScopedVariable local("LOCALAPPDATA", "D:\\local");
    const ScopedVariable home("USERPROFILE", "D:\\home");
    const kiln::Config config;
    CHECK(config.cache.dir.string() == "D:\\local\\kiln");
    CHECK(config.search_paths.at(0).string() == "D:\\home\\kernels");
}

TEST_CASE("The case of a file's name counts neither in an include nor in the cache", "[windows]") {
    FOR_EACH(opencl_c_subjects());
    const Folder folder;
    folder.write("Value.h", "#pragma once\nenum { value = 7 };\n");
    folder.write("Main.cl",
                 "#include \"VALUE.H\"\n#include \"value.h\"\n" + subject.storing("value"));
    const auto build = [&](const std::string& name) {
        return subject.device(kiln::Runtime(runtime().config())).build(name);
    };
    CHECK(stored_by(subject.device(), subject.device().build(folder / "Main.cl")) == 7);
    build(folder / "Main.cl");
    CHECK(build(folder / "main.CL").report().origin == kiln::Origin::cache);
    folder.write("value.H", "#pragma once\nenum { value = 8 };\n");
    CHECK(stored_by(subject.device(), subject.device().build(folder / "MAIN.cl")) == 8);
}

TEST_CASE("A file that another holds open is replaced once that lets go, or stays whole",
          "[windows]") {
    const Folder folder;
    const Path file = folder.write("held", "old");
    // The C library opens a file so that nobody can delete it.
    std::ifstream holder(file);
    CHECK(error_from<std::system_error>([&] { base::write_user_file(file, "new"); }).code() ==
          std::errc::device_or_resource_busy);
    CHECK(read_file(file) == "old");
    CHECK(files_below(folder.path()).size() == 1);

    const auto letting_go = std::async(std::launch::async, [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        holder.close();
    });
    base::write_user_file(file, "new");
    CHECK(read_file(file) == "new");
}

TEST_CASE("A cache entry that another holds open is no failure", "[windows]") {
    MockSetup mock;
    const Path source = mock.folder.write("a.cl", "// a\n");
    kiln::Runtime(mock.config).device().build(source);
    const Path entry = files_below(mock.config.cache.dir, ".program").at(0);
    const std::ifstream holder(mock.folder.write(entry, "damaged"));
    CHECK(kiln::Runtime(mock.config).device().build(source).report().origin ==
          kiln::Origin::compiled);
    CHECK(mock.log.count("can't write the cache") == 0);
    CHECK(files_below(mock.config.cache.dir, ".tmp").empty());
}

TEST_CASE("No DLL is loaded from the working directory", "[windows]") {
    const Folder folder;
    folder.write("planted.dll", read_file(product("lib/kiln-tests/mock/libkiln-alpha.so")));
    const ScopedWorkingDirectory inside(folder.path());
    const ScopedVariable path("PATH", ".;;" + get_variable("PATH").value());
    CHECK_THROWS_WITH(base::Library("planted.dll"), has("was not found"));
    const ScopedVariable named("PATH", library_path_with(folder.path()));
    CHECK(base::Library("planted.dll").find("kiln_plugin") != nullptr);
}

TEST_CASE("Broken DLLs among the plugins are reported, and the good ones load", "[windows]") {
    MockSetup mock;
    mock.folder.write("plugins/TEXT.DLL", "This is not a library, whatever its name says.");
    const ScopedVariable path("KILN_PLUGIN_PATH", with_backslashes(mock.folder / "plugins") + ';' +
                                                      product("lib/kiln-tests/bad").string());
    mock.config.backends.reset();
    const kiln::Runtime runtime(mock.config);
    CHECK(runtime.devices("alpha").size() == 1);
    std::map<std::string, std::string> reasons;
    for (const kiln::AbsentBackend& absent : runtime.absent_backends()) {
        reasons[absent.name] = absent.reason;
    }
    CHECK_THAT(reasons["text"], has("can't be loaded") && has("TEXT.DLL"));
    CHECK_THAT(reasons["bad-minor"], has("interface 1.99"));
    CHECK_THAT(reasons["bad-abi"], has("'another library'"));
    CHECK_THAT(reasons["bad-export"], has("not a Kiln plugin"));
}
