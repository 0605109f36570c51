#include "base/files/replace_file.hpp"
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
