// The standard of OpenCL C, its features, and the option strings of clBuildProgram.
#include "support/devices.hpp"
#include "support/process.hpp"

#include <nlohmann/json.hpp>

using namespace test;

TEST_CASE("An option string is read as clBuildProgram reads it", "[source]") {
    const kiln::BuildOptions options = kiln::BuildOptions::parse(
        R"x( -D A -DB=2 -D "C=(1 + 2)" -DF(x)=x*x -DTEXT=\"a\" -UB -UD -DD= -I "my folder" -IC:\kernels)x"
        "\n-cl-std=CL2.0\t-cl-fast-relaxed-math -cl-mad-enable -Werror -cl-nv-verbose");
    std::map<std::string, std::string> defines;
    for (const auto& [name, value] : options.defines) {
        defines[name] = value.text();
    }
    CHECK(defines ==
          decltype(defines){
              {"A", "1"}, {"C", "(1 + 2)"}, {"D", ""}, {"F(x)", "x*x"}, {"TEXT", "\"a\""}});
    CHECK(options.undefines == Words{"B"});
    CHECK(options.include_roots == std::vector<std::filesystem::path>{"my folder", "C:\\kernels"});
    CHECK(options.standard == "CL2.0");
    CHECK(options.fast_math == true);
    CHECK(options.warnings_as_errors == true);
    CHECK(!options.debug);
    CHECK(options.raw_options == decltype(options.raw_options){{"opencl", {"-cl-nv-verbose"}}});
    CHECK(kiln::BuildOptions::parse("-cl-std=CL1.1").standard == "CL1.2");

    for (const auto& [text, message] : std::map<std::string, std::string>{
             {"-cl-mad-enabel", "'-cl-mad-enabel' is no build option"},
             {"-cl-std=CLC++", "'-cl-std=CLC++' is no"},
             {"-DA -D", "'-D' needs a value"},
             {"-D \"A", "never closed"},
             {"a.cl", "'a.cl' is no"}}) {
        CHECK_THAT(error_from<kiln::ArgumentError>([&, &own = text] {
                       kiln::BuildOptions::parse(own);
                   }).what(),
                   has(message));
    }
}

TEST_CASE("OpenCL's options mean the same on every backend, as raw options too", "[source]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Device device = subject.device();
    const kiln::Source source =
        kiln::Source::from_text(subject.storing("sizeof(0.5) * 1000 + __OPENCL_C_VERSION__"));
    const Words words{
        "-cl-single-precision-constant", "-cl-mad-enable",       "-cl-std=CL1.2",
        "-cl-no-signed-zeros",           "-cl-finite-math-only", "-cl-denorms-are-zero"};
    CHECK(stored_by(device, device.build(source, {.raw_options = {{subject.backend(), words}}})) ==
          4120);
    CHECK(stored_by(device, device.build(source, kiln::BuildOptions::parse(
                                                     words[0] + " -cl-std=CL3.0"))) == 4300);
    if (has_doubles(subject)) {
        CHECK(stored_by(device, device.build(source, {.standard = "CL3.0"})) == 8300);
    }
    CHECK_THAT(
        error_from<kiln::ArgumentError>([&] { device.build(source, {.standard = "2.0"}); }).what(),
        has("'2.0' is no standard; write CL1.2, CL2.0 or CL3.0"));

    const kiln::Source noisy = kiln::Source::from_text("#warning noise\n" + subject.storing("1"));
    CHECK(
        device.build(noisy, kiln::BuildOptions::parse("-w -Werror")).report().diagnostics.empty());
}

TEST_CASE("The standard comes from the configuration or the command, and a build's own wins",
          "[source]") {
    FOR_EACH(translators());
    const Folder folder;
    const Path config = folder.write("kiln.json", R"({"build": {"standard": "CL2.0"}})");
    const Path file = folder.write(
        "a.cl", "#if __OPENCL_C_VERSION__ != WANTED\n#error wrong\n#endif\nint counter;");
    const auto status = [&](Words words) {
        words.insert(words.begin(),
                     {"build", file, "--config", config, "--target", subject.target().name()});
        return run_kiln(words).status;
    };
    CHECK(status({"-DWANTED=200"}) == 0);
    CHECK(status({"-DWANTED=300", "--std", "CL3.0", "--options", "-cl-std=CL1.2"}) == 0);
    CHECK(status({"--options", "-DWANTED=120 -cl-std=CL1.2"}) == 1);
    CHECK(status({"--std", "CL4.0"}) == 2);
    CHECK(status({"--options", "-cl-nothing"}) == 2);
}

TEST_CASE("A device lists its features, and a kernel sees each as a macro", "[source]") {
    FOR_EACH(opencl_c_subjects());
    const std::vector<std::string> features = subject.device().info().features;
    const Finished listed = run_kiln({"devices", "--json", "--device", subject.selector});
    CHECK(nlohmann::json::parse(listed.out).at(0).at("features") == features);
    CHECK(std::ranges::is_sorted(features));
    CHECK(std::ranges::count(features, "cl_khr_byte_addressable_store") == 1);
    std::string text;
    for (const std::string& feature : subject.translates() ? features : Words()) {
        text.append("#ifndef ")
            .append(feature)
            .append("\n#error ")
            .append(feature)
            .append("\n#endif\n");
    }
    CHECK_NOTHROW(subject.device().build(kiln::Source::from_text(text + subject.storing("1")),
                                         {.standard = "CL3.0"}));
}

TEST_CASE("An error names the feature that a driver lacks, and the devices that have it",
          "[source]") {
    FOR_EACH(opencl_drivers());
    const auto [feature, code] = GENERATE(table<std::string, std::string>(
        {{"cl_khr_fp16", "half2 h = *out; *out = sin(h).x;"},
         {"cl_khr_subgroup_clustered_reduce", "*out = sub_group_clustered_reduce_add(*out, 4);"},
         {"__opencl_c_work_group_collective_functions", "*out = work_group_reduce_add(*out);"},
         {"__opencl_c_generic_address_space", "int* p = out; *p = to_local(p) == 0;"}}));
    if (std::ranges::count(subject.device().info().features, feature) != 0) {
        skip("the error for " + feature + ", which " + subject.device().name() + " has");
        return;
    }
    try {
        subject.device().build(
            kiln::Source::from_text("kernel void k(global int* out) {\n" + code + "\n}"),
            {.standard = "CL3.0"});
        skip("the error for " + feature + ", which " + subject.device().name() +
             " takes unannounced");
    } catch (const kiln::CompileError& error) {
        CHECK_THAT(error.what(), has("this needs " + feature +
                                     ", which the device lacks; these devices have it: ") &&
                                     has("host:0"));
        CHECK(error.diagnostics().front().line == 2);
    }
}

TEST_CASE("Each build has variables of its own at program scope, which its kernels share",
          "[source]") {
    FOR_EACH(opencl_c_subjects());
    if (!has_features(subject, {"__opencl_c_program_scope_global_variables"})) {
        return;
    }
    const kiln::Device device = subject.device();
    const kiln::Source source = kiln::Source::from_text(R"(int total = 5;
        int next(void) { static int calls; return ++calls; }
        kernel void add(int n) { total += n * next(); }
        kernel void k(global int* out) { *out = total * 10 + next(); })");
    const kiln::Program first = device.build(source, {.standard = "CL3.0"});
    device.queue().launch(first.kernel("add"), {.global = 1}, 2);
    CHECK(stored_by(device, first) == 72);
    CHECK(stored_by(device, device.build(source, {.standard = "CL3.0"})) == 51);
    CHECK(stored_by(device, first) == 73);
}

TEST_CASE("From OpenCL C 2.0 on, the last groups of a range may be smaller", "[source]") {
    FOR_EACH(opencl_c_subjects());
    if (!has_features(subject, {"__opencl_c_work_group_collective_functions"})) {
        return;
    }
    const kiln::Source source = kiln::Source::from_text(R"(
        kernel void cut(global int* out) {
            local int ids[64];
            const int items = get_local_size(0) * get_local_size(1);
            ids[get_local_linear_id()] = get_local_linear_id();
            barrier(CLK_LOCAL_MEM_FENCE);
            out[get_global_linear_id()] = ids[items - 1] + 1 + 100 * get_enqueued_local_size(0) +
                1000 * (get_group_id(1) * get_num_groups(0) + get_group_id(0));
        }
        __attribute__((reqd_work_group_size(8, 5, 1))) kernel void folded(global int* out) {
            out[get_global_linear_id()] = work_group_reduce_add(1) + 100 * get_enqueued_local_size(0) +
                1000 * (get_group_id(1) * get_num_groups(0) + get_group_id(0));
        }
        kernel void plain(global int* out) { out[get_global_linear_id()] = 1; })");
    const kiln::Program program = subject.device().build(source, {.standard = "CL2.0"});
    const kiln::Queue queue = subject.device().queue();
    const kiln::Range range{.global = {19, 7}, .local = {8, 5}, .offset = {3, 4}};
    std::vector<int> expected;
    for (int y = 0; y < 7; ++y) {
        for (int x = 0; x < 19; ++x) {
            expected.push_back(((x < 16 ? 8 : 3) * (y < 5 ? 5 : 2)) + 800 +
                               (1000 * ((y / 5 * 3) + (x / 8))));
        }
    }
    expected.resize(300);
    for (const std::string name : {"cut", "folded", "plain"}) {
        const kiln::Buffer<int> out = queue.upload(std::vector<int>(expected.size()));
        queue.launch(program.kernel(name), range, out);
        if (name == "plain") {
            std::fill_n(expected.begin(), 19 * 7, 1);
        }
        CHECK(queue.download(out) == expected);
    }
    const kiln::Program strict = subject.device().build(
        source, kiln::BuildOptions::parse("-cl-std=CL2.0 -cl-uniform-work-group-size"));
    CHECK_THAT(error_from<kiln::ArgumentError>([&] {
                   queue.launch(strict.kernel("cut"), range, queue.allocate<int>(300));
               }).what(),
               has("doesn't divide"));
}
