#include "base/libraries/library_folders.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

TEST_CASE("The loader's configuration is read with its includes, in order", "[base]") {
    const test::Folder folder;
    folder.write("more/b.conf", "/second\ninclude b.conf.none\n");
    folder.write("more/a.conf", "# a comment\n  /first lib  # another\nhwcap 0 nosegneg\n");
    folder.write("more/c.disabled", "/never\n");
    const auto folders =
        base::read_loader_config(folder.write("ld.so.conf", "include more/*.conf\n/last"));
    CHECK(folders == std::vector<std::filesystem::path>{"/first lib", "/second", "/last"});
    CHECK(base::read_loader_config(folder.write("loop.conf", "include loop.conf\n")).empty());
}

TEST_CASE("A library that is installed is told from one that isn't", "[base]") {
    const test::Folder folder;
    CHECK(base::library_is_installed("libc.so.6"));
    CHECK_FALSE(base::library_is_installed("libnot-there.so.1"));
    folder.write("libnot-there.so.1", "broken");
    const test::ScopedVariable path("LD_LIBRARY_PATH", "/nowhere:" + (folder / "").string());
    CHECK(base::library_is_installed("libnot-there.so.1"));
}
