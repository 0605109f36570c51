#include "base/files/replace_file.hpp"
#include "base/libraries/library_folders.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

#include <iterator>

namespace {

std::ptrdiff_t entries_in(const std::filesystem::path& folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

} // namespace

TEST_CASE("Writing a user's file keeps its link and its permissions", "[base]") {
    namespace fs = std::filesystem;
    const test::Folder folder;
    const fs::path real = folder.write("in/real", "old");
    fs::permissions(real, fs::perms::owner_all | fs::perms::group_read);
    fs::create_symlink(real, folder / "link");
    fs::create_symlink(folder / "in/new", folder / "early link");

    base::write_user_file(folder / "link", "second");
    base::write_user_file(folder / "early link", "first");
    CHECK((fs::is_symlink(folder / "link") && fs::is_symlink(folder / "early link")));
    CHECK(test::read_file(real) == "second");
    CHECK(test::read_file(folder / "in/new") == "first");
    CHECK(fs::status(real).permissions() == (fs::perms::owner_all | fs::perms::group_read));
    CHECK(entries_in(folder / "in") == 2);
}

TEST_CASE("A replacement that fails leaves what was there, and nothing else", "[base]") {
    const test::Folder folder;
    const std::filesystem::path kept = folder.write("in/taken/file", "kept");
    CHECK_THROWS_AS(base::replace_file(folder / "in/taken", {"new"}, {folder / "in/temporary"}),
                    std::system_error);
    CHECK(test::read_file(kept) == "kept");
    CHECK(entries_in(folder / "in") == 1);
}

TEST_CASE("A lock keeps out another File of the same process, until it is closed", "[base]") {
    const test::Folder folder;
    const base::File second(folder / "lock", base::File::Use::lock);
    {
        const base::File first(folder / "lock", base::File::Use::lock);
        REQUIRE(first.try_lock());
        CHECK_FALSE(second.try_lock());
    }
    CHECK(second.try_lock());
}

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
