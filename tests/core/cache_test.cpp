#include "base/files/folders.hpp"
#include "support/mock.hpp"
#include "support/process.hpp"

#include <future>
#include <list>
#include <thread>

using namespace test;
namespace fs = std::filesystem;

namespace {

struct Project : MockSetup {
    Project() {
        config.include_roots = {folder / "first", folder / "second"};
        folder.write("a.cl", "#include \"b.h\"\n#if __has_include(<extra.h>)\n#endif\n");
        folder.write("second/b.h", "#include <c.h>\n");
        folder.write("second/c.h", "// 1\n");
    }

    /// In a new runtime, so that only the disk can help.
    bool compiles(const kiln::BuildOptions& options = {}, const std::string& name = "a.cl") const {
        return kiln::Runtime(config).device().build(folder / name, options).report().origin ==
               kiln::Origin::compiled;
    }

    /// The command that builds it in another process.
    Words command(int compile_ms) const {
        const std::string json =
            R"({"plugin_paths": [")" + config.plugin_paths.front().string() +
            R"("], "backends": ["alpha"], "include_roots": ["first", "second"], "log": "info",
            "cache": {"dir": "cache"}, "options": {"alpha": {"writes_folder": true, "compile_ms": )" +
            std::to_string(compile_ms) + "}}}";
        const Path file = folder.write("after-" + std::to_string(compile_ms) + ".json", json);
        return kiln_command({"build", folder / "a.cl", "--json", "--config", file});
    }
};

} // namespace

TEST_CASE("Whatever could change the binary causes a compile, and nothing else does", "[cache]") {
    Project project;
    CHECK(project.compiles());
    CHECK_FALSE(project.compiles());
    const auto compiles_once = [&](const kiln::BuildOptions& options = {}) {
        return project.compiles(options) && !project.compiles(options);
    };

    SECTION("a nested header, even at the same size and time") {
        const auto time = fs::last_write_time(project.folder / "second/c.h");
        fs::last_write_time(project.folder.write("second/c.h", "// 2\n"), time);
        CHECK(compiles_once());
        project.folder.write("second/c.h", "// 1\n");
        CHECK_FALSE(project.compiles());
    }
    SECTION("a header that now comes earlier in the search") {
        project.folder.write(GENERATE("b.h", "first/b.h", "first/c.h"), "// new\n");
        CHECK(compiles_once());
    }
    SECTION("a header that __has_include missed") {
        project.folder.write("second/extra.h", "");
        CHECK(compiles_once());
        fs::remove(project.folder / "second/extra.h");
        CHECK_FALSE(project.compiles());
    }
    SECTION("an include that is added to a header, then taken out again") {
        project.folder.write("second/c.h", "#include \"d.h\"\n");
        CHECK(compiles_once());
        project.folder.write("second/d.h", "");
        CHECK(compiles_once());
        project.folder.write("second/c.h", "// 1\n");
        CHECK_FALSE(project.compiles());
    }
    SECTION("an option") {
        CHECK(compiles_once({.defines = {{"A", 1}}}));
        CHECK(compiles_once({.defines = {{"A", 1.0f}}}));
        CHECK(compiles_once({.undefines = {"A"}}));
        CHECK(compiles_once({.fast_math = true}));
        CHECK(compiles_once({.debug = true}));
        CHECK(compiles_once({.line_info = true}));
        CHECK(compiles_once({.raw_options = {{"Alpha", {"-x"}}}}));
        CHECK_FALSE(project.compiles({.fast_math = false, .raw_options = {{"beta", {"-x"}}}}));
    }
    SECTION("the compiler") {
        project.config.options["alpha"]["identity"] = "newer";
        CHECK(compiles_once());
    }
    SECTION("the plugin's own file") {
        fs::copy(project.config.plugin_paths.front(), project.folder / "plugins");
        project.config.plugin_paths = {project.folder / "plugins"};
        CHECK(compiles_once());
    }
    SECTION("not a file's time, or a file that no lookup reaches") {
        project.folder.write("second/c.h", "// 1\r\n");
        project.folder.write("c.h", "an angled include doesn't look here");
        CHECK_FALSE(project.compiles());
    }
}

TEST_CASE("The memory cache sees changes too, and can be switched off", "[cache]") {
    Project project;
    const kiln::Device device = kiln::Runtime(project.config).device();
    device.build(project.folder / "a.cl");
    fs::remove_all(project.config.cache.dir);
    CHECK(device.build(project.folder / "a.cl").report().origin == kiln::Origin::cache);
    CHECK(project.log.count("mock loads") == 1);
    project.folder.write("second/c.h", "// 2\n");
    CHECK(device.build(project.folder / "a.cl").report().origin == kiln::Origin::compiled);

    fs::remove_all(project.config.cache.dir);
    project.config.cache.enabled = false;
    const kiln::Device uncached = kiln::Runtime(project.config).device();
    uncached.build(project.folder / "a.cl");
    CHECK(uncached.build(project.folder / "a.cl").report().origin == kiln::Origin::compiled);
    CHECK_FALSE(fs::exists(project.config.cache.dir));
}

TEST_CASE("A damaged entry is rebuilt, and the driver never sees it", "[cache]") {
    const Project project;
    project.compiles();
    const std::string first_log = project.log.text();
    const std::size_t load_at = first_log.find("mock loads");
    const std::string right_load = first_log.substr(load_at, first_log.rfind("\n'") - load_at);

    const Path entry = files_below(project.config.cache.dir, ".program").at(0);
    const std::string intact = read_file(entry);
    std::vector<std::string> damaged{"", intact.substr(0, intact.size() / 2), intact + "x"};
    for (std::size_t at = 0; at < intact.size(); at += 7) {
        damaged.push_back(intact);
        damaged.back()[at] ^= 0x10;
    }
    for (const std::string& bytes : damaged) {
        project.folder.write(entry, bytes);
        CHECK(project.compiles());
    }
    CHECK(project.log.count(right_load) == project.log.count("mock loads"));

    project.folder.write(files_below(project.config.cache.dir, ".lookups").at(0), "rubbish");
    CHECK_FALSE(project.compiles());
}

TEST_CASE("The cache is private, and an entry that others could write is not used", "[cache]") {
    const Project project;
    project.compiles();
    const Path entry = files_below(project.config.cache.dir, ".program").at(0);
    CHECK(fs::status(entry.parent_path()).permissions() == fs::perms::owner_all);
    fs::permissions(entry, fs::perms::others_write, fs::perm_options::add);
    CHECK(project.compiles());
}

TEST_CASE("With no usable cache folder, builds work and warn once", "[cache]") {
    Project project;
    SECTION("no HOME") {
        const ScopedVariable home(home_variable, std::nullopt);
        const ScopedVariable cache(cache_variable, std::nullopt);
        project.config.cache.dir = kiln::Config::defaults().cache.dir;
    }
    SECTION("a folder that can't be made") {
        project.config.cache.dir = project.folder / "a.cl/cache";
    }
    const kiln::Device device = kiln::Runtime(project.config).device();
    CHECK(device.build(project.folder / "a.cl").kernels().size() == 1);
    CHECK(device.build(project.folder / "a.cl", {.debug = true}).kernels().size() == 1);
    CHECK(project.log.count("can't write the cache") == 1);
}

TEST_CASE("On a full disk, builds work, warn once and leave no partial entry", "[cache]") {
    const Project project;
    project.folder.write("a.cl", std::string(100'000, ' '));
    // With a limit on the size of files, writes fail halfway as they do on a full disk.
    Words command = project.command(0);
    command.insert(command.begin(),
                   {"bash", "-c", R"(trap '' XFSZ; ulimit -f 8; exec "$@")", "bash"});
    const Finished finished = run(command);
    CHECK(finished.status == 0);
    CHECK(finished.err.find("can't write the cache") ==
          finished.err.rfind("can't write the cache"));
    CHECK_THAT(finished.err, has("can't write the cache"));
    CHECK(files_below(project.config.cache.dir).empty());
}

TEST_CASE("The least recently used entries go when the cache is full", "[cache]") {
    Project project;
    project.config.cache.max_size = 36'000;
    for (const char* name : {"1.cl", "2.cl", "3.cl", "4.cl"}) {
        project.folder.write(name, std::string(10'000, ' '));
    }
    for (const char* name : {"1.cl", "2.cl", "3.cl", "1.cl", "4.cl"}) {
        project.compiles({}, name);
        CHECK(kiln::Runtime(project.config).cache_stats().bytes <= 36'000);
    }
    CHECK_FALSE(project.compiles({}, "1.cl"));
    CHECK_FALSE(project.compiles({}, "4.cl"));
    CHECK(project.compiles({}, "2.cl"));
}

TEST_CASE("Clearing the cache deletes only Kiln's own files", "[cache]") {
    const Project project;
    const kiln::Runtime runtime(project.config);
    runtime.device().build(project.folder / "a.cl");
    const Path inner = files_below(project.config.cache.dir, ".program").at(0).parent_path();
    project.folder.write("cache/thesis.program", "mine");
    project.folder.write(inner / "thesis.program", "mine");

    CHECK(runtime.cache_stats().programs == 1);
    CHECK(runtime.clear_cache().programs == 1);
    CHECK(runtime.cache_stats().bytes == 0);
    CHECK(files_below(project.config.cache.dir).size() == 2);
    CHECK(runtime.device().build(project.folder / "a.cl").report().origin ==
          kiln::Origin::compiled);
}

TEST_CASE("Threads that want the same program compile it once", "[cache]") {
    Project project;
    project.config.options["alpha"]["compile_ms"] = 100;
    if (GENERATE(false, true)) {
        project.config.cache.dir.clear();
    }
    const kiln::Device device = kiln::Runtime(project.config).device();
    std::vector<std::future<kiln::Program>> builds(8);
    for (auto& build : builds) {
        build =
            std::async(std::launch::async, [&] { return device.build(project.folder / "a.cl"); });
    }
    for (auto& build : builds) {
        CHECK(build.get().kernels().size() == 1);
    }
    CHECK(project.log.count("mock compiles") == 1);
}

TEST_CASE("32 cold processes compile once, and all succeed while entries are deleted", "[cache]") {
    const Project project;
    const bool deleting = GENERATE(false, true);
    std::atomic<bool> finished = false;
    auto deleter = std::async(std::launch::async, [&] {
        for (; deleting && !finished; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
            base::remove_folder_quietly(project.config.cache.dir);
        }
    });
    const Words command = project.command(50);
    std::list<Process> processes;
    for (int count = 0; count < 32; ++count) {
        processes.emplace_back(command);
    }
    int compiles = 0;
    for (Process& process : processes) {
        const Finished result = process.wait();
        CHECK_THAT(result.out, has(R"("ok":true)"));
        compiles += static_cast<int>(result.err.find("mock compiles") != std::string::npos);
    }
    finished = true;
    deleter.get();
    CHECK((deleting || compiles == 1));
}

TEST_CASE("A process that is killed while it compiles stalls nobody, and is cleaned up after",
          "[cache]") {
    const Project project;
    fs::create_directory(project.folder / "tmp");
    const ScopedVariable temporary(temporary_variable, project.folder / "tmp");
    Process holder(project.command(600'000));
    REQUIRE(eventually([&] { return holder.err().find("mock wrote") != std::string::npos; }));
    const Path left_behind = files_below(project.folder / "tmp", ".cl").at(0).parent_path();
    if (on_windows) {
        // MinGW can't set a folder's time.
        std::this_thread::sleep_for(std::chrono::seconds(11));
    } else {
        fs::last_write_time(left_behind, fs::file_time_type::clock::now() - std::chrono::hours(1));
    }

    const auto start = std::chrono::steady_clock::now();
    Process waiter(project.command(0));
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    holder.kill();
    CHECK_THAT(waiter.wait().out, has(R"("origin":"compiled")"));
    // Far below the minute after which a waiter gives up on a lock.
    CHECK(std::chrono::steady_clock::now() - start < std::chrono::seconds(45));
    CHECK(files_below(project.folder / "tmp", ".cl").empty());
}

TEST_CASE("Real programs come from the cache with their results, and never stale or damaged",
          "[cache]") {
    FOR_EACH(subjects());
    const Folder folder;
    kiln::Config config = kiln::Config::defaults();
    config.cache.dir = folder / "cache";
    const Path file =
        folder.write("a" + subject.extension, "#include \"b.h\"\n" + subject.storing("VALUE"));
    folder.write("b.h", "#define NEXT \"c.h\"\n#include NEXT\n");
    const auto check = [&](int value, kiln::Origin origin) {
        const kiln::Device device = subject.device(kiln::Runtime(config));
        const kiln::Program program = device.build(file);
        CHECK(stored_by(device, program) == value);
        CHECK(program.report().origin == origin);
        CHECK(program.report().dependencies == Words{file, folder / "b.h", folder / "c.h"});
    };
    folder.write("c.h", "#define VALUE 1");
    check(1, kiln::Origin::compiled);
    check(1, kiln::Origin::cache);
    folder.write("c.h", "#define VALUE 2");
    check(2, kiln::Origin::compiled);
    for (const Path& entry : files_below(config.cache.dir, ".program")) {
        fs::resize_file(entry, fs::file_size(entry) / 2);
    }
    check(2, kiln::Origin::compiled);
    check(2, kiln::Origin::cache);
}

TEST_CASE("Eight processes that run one real program compile it once", "[cache]") {
    FOR_EACH(subjects());
    const Folder folder;
    const ScopedVariable cache("KILN_CACHE_DIR", folder / "cache");
    const ScopedVariable log("KILN_LOG", "debug");
    const Path file = folder.write("a" + subject.extension, subject.storing("42"));
    std::list<Process> processes;
    for (int count = 0; count < 8; ++count) {
        processes.emplace_back(kiln_command({"run", file, "k", "--global", "1", "out=zeros:1",
                                             "--print", "out", "--device", subject.selector}));
    }
    int compiles = 0;
    for (Process& process : processes) {
        const Finished result = process.wait();
        CHECK(result.out == "42\n");
        const bool compiled = result.err.find(": compiled") != std::string::npos;
        CHECK((compiled || result.err.find("libnvrtc") == std::string::npos));
        compiles += static_cast<int>(compiled);
    }
    CHECK(compiles == 1);
}
