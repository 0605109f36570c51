#include "support/devices.hpp"
#include "support/process.hpp"

using namespace test;

namespace {

/// Tells which instructions it was compiled for: only with AVX2's does the product get fused.
constexpr const char* telltale =
    "kernel void k(global float* x) { x[0] = x[0] * x[0] - x[1] != 0; }";

bool runs_avx2(const kiln::Device& device, const kiln::Program& program) {
    const kiln::Buffer<float> x = device.queue().upload(std::array{1 + 0x1p-13f, 1 + 0x1p-12f});
    device.queue().launch(program.kernel("k"), {.global = 1}, x);
    return device.queue().download(x).front() != 0;
}

bool has_avx2() {
    const bool is_there = runtime().device("host").target().name() == "host:avx2";
    if (!is_there) {
        skip("choosing between instructions, which needs a CPU with AVX2");
    }
    return is_there;
}

kiln::Config config_for(const std::string& instructions) {
    kiln::Config config = kiln::Config::defaults();
    config.options["host"]["instructions"] = instructions;
    return config;
}

} // namespace

TEST_CASE("A bundle for the host runs with no compiler, no driver and no sources", "[host]") {
    FOR_EACH(host_subjects());
    const Folder folder;
    const ScopedWorkingDirectory inside(folder.path());
    const std::string name = "answer" + subject.extension;
    folder.write(name, subject.storing("42"));
    REQUIRE(run_kiln({"bundle", name, "--target", "host", "-o", "app.kilnbundle"}).status == 0);
    std::filesystem::remove(name);
    const Words run_it{"run",      name,
                       "k",        "--global",
                       "1",        "out=zeros:1",
                       "--print",  "out",
                       "--config", folder.write("app.json", R"({"bundles": ["app.kilnbundle"]})")};

    // A driver that has a compiler can't run it, so the host is the default even then.
    CHECK_THAT(run_kiln(run_it).out, has("42"));

    const Folder empty;
    const ScopedVariable programs("PATH", empty.path());
    const ScopedVariable vendors("OCL_ICD_VENDORS", empty.path());
    const ScopedVariable files("OCL_ICD_FILENAMES", std::nullopt);
    const ScopedVariable gpus("CUDA_VISIBLE_DEVICES", "");
    const Finished alone = run_kiln(run_it);
    CHECK_THAT(alone.out + alone.err, has("42"));
    CHECK_THAT(run_kiln({"doctor"}).out,
               has("host: there is no C++ compiler") && has("install g++ or clang++"));
}

TEST_CASE("With no compiler, the host is absent until a bundle is added", "[host]") {
    FOR_EACH(host_subjects());
    const kiln::Source source =
        kiln::Source::from_text(subject.storing("42"), "a" + subject.extension);
    const kiln::Bundle bundle =
        kiln::Bundle::compile({.programs = {{source}}, .targets = {runtime().target("host")}});
    kiln::Config config = kiln::Config::defaults();
    config.options["host"]["compiler"] = "no-such-compiler";
    const kiln::Runtime own(config);
    CHECK(own.devices("host").empty());
    CHECK_THROWS_WITH(own.device("host"),
                      has("absent: host: ") && has("'no-such-compiler', which is no program"));
    own.add_bundle(bundle);
    CHECK(stored_by(own.device("host"), own.device("host").build(source)) == 42);
}

TEST_CASE("A bundle has code for the baseline and for AVX2, and the CPU decides", "[host]") {
    FOR_EACH(host_subjects());
    if (subject.is_cuda_cpp() || !has_avx2()) {
        return;
    }
    const auto bundle_for = [](const std::string& target) {
        return kiln::Bundle::compile({.programs = {{kiln::Source::from_text(telltale)}},
                                      .targets = {runtime().target(target)}});
    };
    const kiln::Device old = kiln::Runtime(config_for("x86-64")).device("host");
    const kiln::Bundle both = bundle_for("host");
    CHECK(runs_avx2(subject.device(), subject.device().load(both)));
    CHECK(!runs_avx2(old, old.load(both)));
    CHECK_THROWS_WITH(old.load(bundle_for("host:avx2")), has("none of those fits"));
    CHECK_THROWS_WITH(runtime().target("host:arm"), has("write host, host:x86-64 or host:avx2"));
}

TEST_CASE("A cache that different CPUs share gives each its own code", "[host]") {
    FOR_EACH(host_subjects());
    if (subject.is_cuda_cpp() || !has_avx2()) {
        return;
    }
    const Folder cache;
    for (const kiln::Origin origin : {kiln::Origin::compiled, kiln::Origin::cache}) {
        for (const std::string instructions : {"avx2", "x86-64"}) {
            kiln::Config config = config_for(instructions);
            config.cache.dir = cache.path();
            const kiln::Device device = kiln::Runtime(config).device("host");
            const kiln::Program program = device.build(kiln::Source::from_text(telltale));
            CHECK(program.report().origin == origin);
            CHECK(runs_avx2(device, program) == (instructions == "avx2"));
        }
    }
    CHECK_THROWS_WITH(
        subject.device().build("basic.cl", {.raw_options = {{"host", {"-march=native"}}}}),
        has("name the CPU"));
}
