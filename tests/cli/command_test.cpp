#include "support/devices.hpp"
#include "support/process.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

using namespace test;
using Json = nlohmann::json;

namespace {

std::vector<Json> json_lines(const std::string& text) {
    std::vector<Json> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(Json::parse(line));
    }
    return lines;
}

Words on(const Subject& subject, Words arguments) {
    arguments.insert(arguments.end(),
                     {subject.has_device ? "--device" : "--target", subject.selector});
    return arguments;
}

} // namespace

TEST_CASE("kiln devices lists what the library sees", "[cli]") {
    const Finished finished = run_kiln({"devices", "--json"});
    CHECK(finished.status == 0);
    const Json list = Json::parse(finished.out);
    const std::vector<kiln::Device> devices = runtime().devices();
    REQUIRE(list.size() == devices.size());
    for (std::size_t index = 0; index < devices.size(); ++index) {
        CHECK(list[index].at("selector") == devices[index].selector());
        CHECK(list[index].at("backend") == devices[index].backend());
        CHECK(list[index].at("name") == devices[index].name());
        CHECK(list[index].at("type") == to_string(devices[index].type()));
    }
    CHECK_THAT(run_kiln({"devices"}).out, has(runtime().device().name() + " (default)"));
    CHECK(Json::parse(run_kiln({"devices", "--json", "--device", "OpenCL:0"}).out).size() == 1);
}

TEST_CASE("With no driver and no compiler, kiln starts and says why there is no device", "[cli]") {
    const Folder empty;
    const ScopedVariable vendors("OCL_ICD_VENDORS", empty.path());
    const ScopedVariable files("OCL_ICD_FILENAMES", std::nullopt);
    const ScopedVariable gpus("CUDA_VISIBLE_DEVICES", "");
    const ScopedVariable programs("PATH", empty.path());
    const Finished listed = run_kiln({"devices"});
    CHECK(listed.status == 0);
    CHECK_THAT(listed.out, has("absent: host: ") && has("there is no C++ compiler") &&
                               has("There are no devices") &&
                               has("opencl: no OpenCL driver is installed"));
    CHECK(Json::parse(run_kiln({"devices", "--json"}).out) == Json::array());
    const Finished sample = run({product("bin/kiln-saxpy")});
    CHECK(sample.status == 1);
    CHECK_THAT(sample.err, has("there is no device") && has("no OpenCL driver"));
}

TEST_CASE("kiln config shows each value and where it came from", "[cli]") {
    const Folder folder;
    const Path file =
        folder.write("my.json", R"({"build": {"defines": {"TILE": 16}}, "device": "gpu"})");
    const ScopedVariable log("KILN_LOG", "error");
    const Json json =
        Json::parse(run_kiln({"config", "--json", "--config", file, "--device", "cpu"}).out);
    CHECK(json.at("build.defines.TILE") == Json{{"value", 16}, {"origin", file.string()}});
    CHECK(json.at("device") == Json{{"value", "cpu"}, {"origin", "--device"}});
    CHECK(json.at("log").at("origin") == "KILN_LOG");
    CHECK(json.at("cache.max_size") == Json{{"value", "2GiB"}, {"origin", "default"}});
    CHECK_THAT(run_kiln({"config", "--config", file}).out, has("build.defines.TILE") && has(file));
}

TEST_CASE("A wrong call or configuration exits with 2, and failed work with 1", "[cli]") {
    const Folder folder;
    const Path broken = folder.write("broken.json", "{");
    for (const Words& call : std::vector<Words>{{},
                                                {"devise"},
                                                {"devices", "--nonsense"},
                                                {"build"},
                                                {"cache"},
                                                {"devices", "--config", broken},
                                                {"devices", "--device", "a:b:c"},
                                                {"build", "a.cl", "--emit", "exe"},
                                                {"build", "a.cl", "--target", "sm_90"},
                                                {"build", "a.cl", "--target", "opencl:x"},
                                                {"build", "a.cl", "-D1"}}) {
        const Finished finished = run_kiln(call);
        CAPTURE(call);
        CHECK(finished.status == 2);
        CHECK(finished.out.empty());
        CHECK_FALSE(finished.err.empty());
    }
    CHECK(run_kiln({"build", "none.cl"}).status == 1);
    CHECK(run_kiln({"devices", "--device", "opencl:99"}).status == 1);
    CHECK(run_kiln({"--help"}).status == 0);
    CHECK(run_kiln({"--version"}).out == std::string("kiln ") + kiln::version() + '\n');
}

TEST_CASE("kiln build --json prints one line per file, failed ones too", "[cli]") {
    FOR_EACH(compilers());
    const Folder folder;
    const ScopedWorkingDirectory inside(folder.path());
    const ScopedVariable cache("KILN_CACHE_DIR", folder / "cache");
    const std::string good = "a" + subject.extension;
    const std::string bad = "b" + subject.extension;
    folder.write(
        good, "#include <b.h>\n#if A != 1 || B != 2 || C != 4 || defined(D)\n#error no\n#endif\n" +
                  subject.storing("1"));
    folder.write("inc/b.h", "\n\n#warning careful");
    folder.write(bad, "\n" + subject.storing("unknown /* \xE9 */"));
    const Words call = on(subject, {"build", "-I", "inc", good, "-DA", "-D", "B=1+1", "-DC=3",
                                    "-UC", "-DC=4", "-DD", "-U", "D", bad, "none.cl", "--json"});

    const Finished finished = run_kiln(call);
    CHECK(finished.status == 1);
    const std::vector<Json> lines = json_lines(finished.out);
    REQUIRE(lines.size() == 3);
    CHECK(lines[0].at("file") == good);
    CHECK(lines[0].at("ok") == true);
    CHECK(lines[0].at("origin") == "compiled");
    CHECK(lines[0].at("kernels").at(0).at("parameters").at(0).at("name") == "out");
    CHECK(lines[0].at("dependencies") == Json{good, "inc/b.h"});
    CHECK(lines[0].at("diagnostics").at(0).at("severity") == "warning");
    CHECK(lines[0].at("diagnostics").at(0).at("file") == "inc/b.h");
    CHECK(lines[0].at("diagnostics").at(0).at("line") == 3);
    CHECK(lines[1].at("ok") == false);
    CHECK(lines[1].at("diagnostics").at(0).at("line") == 2);
    CHECK_THAT(lines[2].at("diagnostics").at(0).at("message"), has("was not found"));
    CHECK(json_lines(run_kiln(call).out).at(0).at("origin") == "cache");

    const std::string plain = run_kiln(on(subject, {"build", bad})).err;
    CHECK_THAT(plain, has(bad + ":2:") && has("    2 | ") && !has("\033["));
    CHECK(Json::parse(run_kiln({"cache", "stats", "--json"}).out).at("programs") == 1);
    CHECK_THAT(run_kiln({"cache", "clear"}).out, has("Removed 1 program "));
    CHECK_THAT(run_kiln({"cache", "stats"}).out, has("0 bytes of 2.0 GiB"));
    if (subject.tells_columns()) {
        CHECK_THAT(plain, has("^"));
    }
}

TEST_CASE("kiln build --emit prints what the compiler is given, or its PTX", "[cli]") {
    FOR_EACH(compilers());
    const Folder folder;
    const Path file = folder.write("a" + subject.extension, subject.storing("VALUE"));
    CHECK_THAT(run_kiln(on(subject, {"build", file, "-DVALUE=1234", "--emit", "source"})).out,
               has("1234") && has("void k("));
    const Finished ptx = run_kiln(on(subject, {"build", file, "-DVALUE=1234", "--emit", "ptx"}));
    if (subject.is_cuda()) {
        CHECK_THAT(ptx.out, has(".entry") && has("1234"));
    } else {
        CHECK(ptx.status == 2);
    }
}

TEST_CASE("Diagnostics are in colour on a terminal", "[cli]") {
    const Folder folder;
    const ScopedVariable terminal("TERM", "xterm");
    const ScopedVariable allowed("NO_COLOR", std::nullopt);
    const ScopedVariable program("PROGRAM", product("bin/kiln"));
    const auto result =
        run_python("pty", "import os, pty; pty.spawn([os.environ['PROGRAM'], 'build', 'none.cl'])");
    if (result) {
        CHECK_THAT(result->out, has("\033[1;31merror:"));
    }
}
