// What the CUDA plugin asks of a fake driver, and makes of its answers.

#include "fixtures/mishaps.hpp"

using namespace test;

namespace {

/// Children get the fake driver, in this mode, until the end of the scope.
struct FakeDriver {
    explicit FakeDriver(const std::string& mode) : chosen("FAKE_CUDA", mode) {}

    ScopedVariable chosen;
    ScopedVariable path{"LD_LIBRARY_PATH", library_path_with(product("lib/kiln-tests/fake-cuda"))};
};

} // namespace

TEST_CASE("Dropping memory, an image or a program doesn't wait for a busy CUDA queue", "[cli]") {
    if (!toolkit_has("nvrtc")) {
        return;
    }
    const FakeDriver driver("tells");
    CHECK_THAT(mishap("release", "cuda"),
               has("frees\ndropped while idle\ndropped while busy\nfrees\n") &&
                   has("unloads\nfinished\n"));
}

TEST_CASE("A rectangle whose pitch CUDA refuses is copied row by row", "[cli]") {
    if (!toolkit_has("nvrtc")) {
        return;
    }
    const FakeDriver driver("tells");
    CHECK(mishap("rectangle", "cuda")
              .starts_with("copies a row\ncopies a row\ncopies a row\ncopied\n"));
}

TEST_CASE("Each error that ends a CUDA context loses the device, and names the kernel", "[cli]") {
    if (!toolkit_has("nvrtc")) {
        return;
    }
    const Folder folder;
    const Path file = folder.write("a.cu", "__global__ void k(int* out) {}");
    for (const std::string error : {"226", "700", "721", "810", "911"}) {
        const FakeDriver driver(error);
        CHECK_THAT(run_kiln({"run", file, "k", "--global", "1", "out=null"}).err,
                   has("the device is lost") && has('(' + error + ')') &&
                       has("not seen to finish: kernel 'k'"));
    }
}

TEST_CASE("A CUDA driver that fails to load is not called missing", "[cli]") {
    if (!toolkit_has("nvrtc")) {
        return;
    }
    const Folder folder;
    folder.write("libcuda.so.1", "text");
    const ScopedVariable path("LD_LIBRARY_PATH", library_path_with(folder.path()));
    CHECK_THAT(run_kiln({"devices"}).out,
               has("absent: cuda: libcuda.so.1 can't be loaded") && has("file too short"));
}

TEST_CASE("A bundle whose sources are there doesn't make a GPU with no compiler the default",
          "[cli]") {
    if (!toolkit_has("nvrtc")) {
        return;
    }
    const Folder folder;
    const ScopedWorkingDirectory inside(folder.path());
    folder.write("a.cl", "kernel void k() {}");
    REQUIRE(run_kiln({"bundle", "a.cl", "--target", "cuda:sm_90", "-o", "plain"}).status == 0);
    REQUIRE(run_kiln({"bundle", "a.cl", "--target", "cuda:sm_90", "--with-sources", "-o", "whole"})
                .status == 0);
    const auto is_default = [&](const std::string& settings) {
        const FakeDriver driver("old-driver");
        const Path config = folder.write("kiln.json", '{' + settings + '}');
        return run_kiln({"devices", "--config", config}).out.find("Fake GPU (default)") !=
               std::string::npos;
    };
    CHECK(!is_default(R"("bundles": ["plain"])"));
    CHECK(is_default(R"("bundles": ["plain"], "backends": ["cuda"])"));
    remove(folder / "a.cl");
    CHECK(!is_default(R"("bundles": ["whole"])"));
    CHECK(is_default(R"("bundles": ["plain"])"));
}
