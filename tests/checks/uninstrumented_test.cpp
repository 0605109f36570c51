// Kernels that can't be instrumented, or not in full.
#include "checks/checked.hpp"

using namespace test;

TEST_CASE("CUDA C++ says once that it is unchecked, and gets guard zones", "[checks]") {
    FOR_EACH(cuda_cpp_subjects());
    const Checked checked(subject);
    const kiln::Queue& queue = checked.queue;
    const kiln::Program program = checked.device.build(
        kiln::Source::from_text("__global__ void k(int* out, int at) { out[at] = 1; }", "k.cu"));
    const kiln::Buffer<int> out = queue.allocate<int>(1001);
    const auto findings_at = [&](int at) {
        queue.launch(program.kernel("k"), {.global = 1}, out, at);
        return findings_of(queue);
    };
    for (const int at : {1001, 6001, -1}) {
        CHECK_THAT(findings_at(at), has("kernel 'k' writes out[" + std::to_string(at) +
                                        "], but 'out' has 1001 elements [bounds]"));
    }
    CHECK(findings_at(1000).empty());
    CHECK(checked.log.count("can't be instrumented, so it only gets guard zones") == 1);
    // What it writes can't be followed, so all of the buffer counts as written.
    queue.launch(checked.kernel("pass"), {.global = 1001}, out, queue.allocate<int>(1001));
    CHECK(findings_of(queue).empty());
}

TEST_CASE("A bundle is checked if it has its sources, and never holds checks itself", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const bool with_sources = GENERATE(false, true);
    const Folder folder;
    const std::string file =
        folder.write("k.cl", "kernel void k(global int* out) { out[AT] = SAID[0]; }");
    const kiln::BuildOptions options{.defines = {{"AT", "1 + 3"}, {"SAID", "\"'a b'\""}},
                                     .fast_math = true};
    const kiln::Bundle bundle = kiln::Bundle::compile(
        {{{file, options}}, {Checked(subject).device.target()}, with_sources});
    std::filesystem::remove(file);
    kiln::Config config = kiln::Config::defaults();
    config.bundles = {folder.write("k.kilnbundle", bundle.bytes())};

    const Checked checked(subject, kiln::Checks::all(), config);
    for (const kiln::Program& program :
         {checked.device.build(file, options), checked.device.load(bundle)}) {
        checked.queue.launch(program.kernel("k"), {.global = 1}, checked.queue.allocate<int>(4));
        const std::string findings = findings_of(checked.queue);
        CHECK_THAT(findings, has("writes out[4], but 'out' has 4 elements"));
        CHECK((findings.find("in work-item") != std::string::npos) == with_sources);
    }
    CHECK(checked.log.count("can't be instrumented") == (with_sources ? 0 : 1));

    const kiln::Queue plain = subject.device().queue();
    const kiln::Buffer<int> out = plain.allocate<int>(5);
    plain.launch(subject.device().load(bundle).kernel("k"), {.global = 1}, out);
    CHECK(plain.download(out)[4] == '\'');
}

TEST_CASE("A program that the checks can't take runs without them, and says why", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject);
    const auto run = [&](const std::string& text) {
        const kiln::Buffer<int> out = checked.queue.allocate<int>(2);
        checked.queue.launch(checked.device.build(kiln::Source::from_text(text)).kernel("k"),
                             {.global = 2, .local = 2}, out);
        return checked.queue.download(out);
    };
    CHECK(run("kernel void k(global int* out) {\nvoid* a[1] = {a}; out[get_global_id(0)] = a[0] == "
              "a; }") == std::vector{1, 1});
    CHECK_THAT(checked.log.text(),
               has("can't be instrumented") && has(":2: the array 'a' is part of its own value"));

    CHECK_THAT(findings_from([&] {
                   run("kernel void k(global int* out) { int n = 0;\nagain: out[n] = 0; "
                       "barrier(CLK_GLOBAL_MEM_FENCE);\nif (++n < 3) goto again; }");
               }),
               has("writes out[2]"));
    CHECK_THAT(checked.log.text(),
               has("is not checked for 'barriers' in full") && has(":3: a 'goto' leads backwards"));

    CHECK_THAT(message_from<kiln::CompileError>(
                   [&] { run("kernel void k(global int* out) { mistake; }"); }),
               has("mistake"));
}
