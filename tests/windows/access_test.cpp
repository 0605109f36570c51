#include "base/files/file.hpp"
#include "support/mock.hpp"

#include <windows.h>

#include <sddl.h>

TEST_CASE("A cache entry that everyone may write to is not used", "[windows]") {
    const test::MockSetup mock;
    const test::Path source = mock.folder.write("a.cl", "// a\n");
    const auto origin = [&] {
        return kiln::Runtime(mock.config).device().build(source).report().origin;
    };
    origin();
    REQUIRE(origin() == kiln::Origin::cache);
    const test::Path entry = test::files_below(mock.config.cache.dir, ".program").at(0);
    CHECK_FALSE(base::status_of(entry.parent_path(), base::Links::refuse).value().others_may_write);

    PSECURITY_DESCRIPTOR for_everyone = nullptr;
    REQUIRE(::ConvertStringSecurityDescriptorToSecurityDescriptorW(
                L"D:(A;;FA;;;WD)", SDDL_REVISION_1, &for_everyone, nullptr) != 0);
    REQUIRE(::SetFileSecurityW(entry.c_str(), DACL_SECURITY_INFORMATION, for_everyone) != 0);
    ::LocalFree(for_everyone);
    CHECK(origin() == kiln::Origin::compiled);
}
