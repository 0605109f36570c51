#include "fixtures/mishaps.hpp"

#include <csignal>
#include <fstream>

using namespace test;

namespace {

/// A process that has ended may be left a zombie where nothing reaps orphans.
bool has_ended(const std::string& process) {
    std::string status;
    std::getline(std::ifstream("/proc/" + process + "/stat"), status);
    return status.empty() || status.find(") Z ") != std::string::npos;
}

} // namespace

TEST_CASE("A signal during the first compile with NVRTC goes to the application's handler",
          "[cuda]") {
    if (!toolkit_has("nvrtc")) {
        return;
    }
    CHECK_THAT(mishap("signal-during-build", "cuda:sm_90"),
               has("handled 2\nthe handlers are ours\nstatus 0"));
}

TEST_CASE("A driver that starts and compiles leaves the application's signal handlers",
          "[device]") {
    FOR_EACH(opencl_c_subjects());
    CHECK_THAT(mishap("start-driver", subject.selector), has("the handlers are ours"));
}

TEST_CASE("Ctrl-C spares the workers of an application that handles it", "[core]") {
    const Folder folder;
    const ScopedVariable plugins("KILN_PLUGIN_PATH", product("lib/kiln-tests/mock"));
    const ScopedVariable config(
        "KILN_CONFIG",
        folder.write("kiln.json", R"({"options": {"alpha": {"worker_target": "mock"}}})"));
    CHECK_THAT(mishap("interrupt-workers", "alpha"), has("the worker lives"));
}

TEST_CASE("A process that a signal ends leaves no nvcc running, and no folder", "[cuda]") {
    if (!exists(product("lib/kiln/libkiln-cuda.so"))) {
        skip("all that needs the CUDA plugin");
        return;
    }
    // Like the real one, this nvcc does its work in a child.
    const Folder folder;
    folder.write("toolkit/include/cuda_fp16.h", "");
    folder.write("toolkit/include/cuda.h", "#define CUDA_VERSION 13000\n");
    const Path nvcc = folder.write("toolkit/bin/nvcc", R"(#!/bin/sh
        [ "$1" = --list-gpu-code ] && echo sm_90 && exit
        sleep 200 &
        echo "$$ $!" >"$0.new" && mv "$0.new" "$0.running"
        wait)");
    permissions(nvcc, std::filesystem::perms::owner_all);
    const Path config =
        folder.write("kiln.json", R"({"options": {"cuda": {"toolkit": "toolkit"}}})");
    create_directory(folder / "tmp");
    const Path temporary = folder / "tmp";
    Process command({"env", "--default-signal", "TMPDIR=" + temporary.string(), product("bin/kiln"),
                     "build", folder.write("a.cu", ""), "--target", "cuda:sm_90", "--config",
                     config});
    REQUIRE(eventually([&] { return exists(folder / "toolkit/bin/nvcc.running"); }));
    CHECK(!is_empty(temporary));

    const int signal = GENERATE(SIGINT, SIGKILL);
    command.signal(signal);
    CHECK(command.wait().status == 128 + signal);
    std::ifstream running(folder / "toolkit/bin/nvcc.running");
    for (std::string process; running >> process;) {
        CHECK(eventually([&] { return has_ended(process); }));
    }
    CHECK(eventually([&] { return is_empty(temporary); }));
}

TEST_CASE("A folder that outlasted its process is removed by a later one", "[core]") {
    const Folder folder;
    const Path old = folder.write("tmp/kiln-sources-old/a.h", "").parent_path();
    last_write_time(old, std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
    const Path config = folder.write(
        "kiln.json",
        R"({"options": {"alpha": {"writes_folder": true}}, "cache": {"enabled": false}})");
    const ScopedVariable plugins("KILN_PLUGIN_PATH", product("lib/kiln-tests/mock"));
    CHECK(run({"env", "TMPDIR=" + (folder / "tmp").string(), product("bin/kiln"), "build",
               folder.write("a.cl", ""), "--device", "alpha", "--config", config})
              .status == 0);
    CHECK(is_empty(folder / "tmp"));
}
