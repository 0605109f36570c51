#include "support/devices.hpp"

#include <fstream>
#include <sstream>

using namespace test;

namespace {

using Files = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::shared_ptr<kiln::MemoryResolver> in_memory(Files files) {
    return std::make_shared<kiln::MemoryResolver>(files);
}

/// Makes up any header of the form "numbers/N.h".
class Numbers final : public kiln::SourceResolver {
public:
    void find(std::string_view name, kiln::SourceLookup& lookup) const override {
        if (name == "numbers/boom.h") {
            throw std::runtime_error("the database is on fire");
        }
        if (name.starts_with("numbers/")) {
            lookup.found("#define NUMBER " + Path(name).stem().string());
        }
    }
    std::string join(std::string_view folder, std::string_view relative) const override {
        if (relative == "unjoinable.h") {
            throw std::runtime_error("the index is lost");
        }
        return SourceResolver::join(folder, relative);
    }
};

} // namespace

TEST_CASE("A name tries resolvers, embedded files, search paths, then the working directory",
          "[source]") {
    // One with the language that its backend prefers.
    const std::vector<Subject> all = compilers();
    const Subject subject = *std::ranges::find_if(
        all, [](const Subject& one) { return one.is_cuda() == one.is_cuda_cpp(); });
    const Folder folder;
    const std::string name = "basic" + subject.extension;
    const std::string other = "other" + subject.extension;
    for (const std::string& file :
         {"paths/" + name, "paths/" + other, other, "last" + subject.extension}) {
        folder.write(file, "");
    }
    const ScopedWorkingDirectory inside(folder.path());
    kiln::Config config = kiln::Config::defaults();
    config.search_paths = {folder / "none", folder / "paths"};
    const kiln::Runtime runtime(config);
    const kiln::Target target = subject.target(runtime);

    CHECK(target.compile("basic").kernels.size() == 4);
    CHECK(target.compile("other").dependencies.at(0) == folder / "paths" / other);
    CHECK(target.compile("last").dependencies.at(0) == "last" + subject.extension);
    runtime.add_resolver(in_memory({{name, subject.storing("1")}}));
    CHECK(target.compile("basic").kernels.size() == 1);
    CHECK(target.compile("basic", {.resolvers = {in_memory({{name, ""}})}}).kernels.empty());

    const auto error = error_from<kiln::SourceError>([&] { target.compile("nowhere.cl"); });
    CHECK(error.code() == kiln::ErrorCode::source_not_found);
    CHECK_THAT(error.what(), has("nowhere.cl (in memory)") && has("(embedded)") &&
                                 has(folder / "paths/nowhere.cl"));
}

TEST_CASE("The extension gives the language, and a bare name prefers the device's own",
          "[source]") {
    FOR_EACH(compilers());
    const kiln::Target target = subject.target();
    const bool is_cuda = subject.is_cuda();
    CHECK(target.compile("basic").dependencies.at(0) == (is_cuda ? "basic.cu" : "basic.cl"));
    CHECK_THROWS_WITH(target.compile("embedded/second.h"), has("can't tell the language"));
    CHECK_THROWS_WITH(target.compile(kiln::Source::join({"basic.cl", "basic.cu"})),
                      has("other language"));
    CHECK_THROWS_WITH(target.compile("kernel void k() {}"), has("Source::from_text"));
    CHECK_THROWS_AS(target.compile(kiln::Source::join({})), kiln::SourceError);
    if (!subject.translates()) {
        CHECK_THROWS_WITH(target.compile("basic.cu"), has("can't compile CUDA C++"));
    }
}

TEST_CASE("Includes work alike in memory, in embedded files and in the application's resolver",
          "[source]") {
    FOR_EACH(subjects());
    const kiln::Device device = subject.device();
    const auto memory = in_memory(
        {{"lib/main" + subject.extension,
          "#include \"../top.h\"\n#include \"embedded/parts/first.h\"\n#include <numbers/400.h>\n" +
              subject.storing("TOP + EMBEDDED + NUMBER")},
         {"./top.h", "#define TOP 5000"}});
    const auto chain = std::make_shared<kiln::ChainResolver>(
        std::vector<std::shared_ptr<const kiln::SourceResolver>>{memory,
                                                                 std::make_shared<Numbers>()});
    const kiln::BuildOptions options{.include_roots = {"embedded/include"}, .resolvers = {chain}};
    const std::string name = "lib/main" + subject.extension;
    CHECK(stored_by(device, device.build(name, options)) == 5423);

    memory->set("top.h", "#define TOP 6000");
    CHECK(stored_by(device, device.build(name, options)) == 6423);
    memory->set("top.h", "#include <numbers/boom.h>");
    CHECK_THROWS_WITH(device.build(name, options),
                      has("top.h:1") && has("the database is on fire"));
    memory->erase("top.h");
    CHECK_THROWS_WITH(device.build(name, options), has("'../top.h' was not found"));
}

TEST_CASE("An embedded file keeps its bytes", "[source]") {
    kiln::SourceLookup lookup;
    kiln::EmbeddedFiles::resolver()->find("embedded/second.h", lookup);
    CHECK(lookup.text == "#define SECOND 20 /* \"quotes\", a \\ and é survive embedding */\n");
}

TEST_CASE("A program can be joined from text, a stream and files", "[source]") {
    FOR_EACH(subjects());
    const kiln::Device device = subject.device();
    const Folder folder;
    folder.write("sub/b.h", "#define B 20");
    std::istringstream stream("#define C 300 // no newline");
    const auto joined = [&](const std::string& expression) {
        stream.seekg(0);
        return kiln::Source::join({kiln::Source::from_stream(stream, "stream.h"), "a.h",
                                   kiln::Source::from_text("\n" + subject.storing(expression),
                                                           "text" + subject.extension)});
    };
    folder.write("sub/a.h", "#pragma once\n#include \"b.h\"\n#define A 1");
    const kiln::BuildOptions options{
        .resolvers = {std::make_shared<kiln::FolderResolver>(folder / "sub")}};
    CHECK(stored_by(device, device.build(joined("A + B + C"), options)) == 321);
    CHECK_THROWS_WITH(device.build(joined("D"), options), has("text" + subject.extension + ":2:"));

    std::ifstream closed(folder / "nothing");
    CHECK_THROWS_AS(kiln::Source::from_stream(closed), kiln::SourceError);
}

TEST_CASE("A program knows when its sources changed, and outlasts an edit that fails", "[source]") {
    FOR_EACH(subjects());
    const kiln::Device device = subject.device();
    const Folder folder;
    const Path file =
        folder.write("a" + subject.extension, "#include \"b.h\"\n" + subject.storing("VALUE"));
    folder.write("root/b.h", "#define VALUE 1");
    const kiln::Program first = device.build(file, {.include_roots = {folder / "root"}});
    CHECK_FALSE(first.sources_changed());

    folder.write("b.h", "#define VALUE (");
    CHECK(first.sources_changed());
    CHECK_THROWS_AS(first.rebuild(), kiln::CompileError);
    folder.write("b.h", "#define VALUE 2");
    const kiln::Program second = first.rebuild();
    CHECK_FALSE(second.sources_changed());
    CHECK(stored_by(device, second) == 2);
    CHECK(stored_by(device, first) == 1);
    std::filesystem::remove(file);
    CHECK(second.sources_changed());
}

TEST_CASE("A watcher tries each edit once, and keeps the last program that built", "[source]") {
    FOR_EACH(subjects());
    const kiln::Device device = subject.device();
    const Folder folder;
    const kiln::ProgramWatcher watcher(device, folder / ("a" + subject.extension));
    CHECK_THROWS_AS(watcher.update(), kiln::SourceError);
    CHECK_FALSE(watcher.update());

    folder.write("a" + subject.extension, "#include \"b.h\"\n" + subject.storing("VALUE"));
    CHECK_THROWS_AS(watcher.update(), kiln::CompileError);
    CHECK_FALSE(watcher.update());
    CHECK_FALSE(watcher.program());

    folder.write("b.h", "#define VALUE 1");
    CHECK(watcher.update());
    CHECK_FALSE(watcher.update());
    folder.write("b.h", "#define VALUE (");
    CHECK_THROWS_AS(watcher.update(), kiln::CompileError);
    CHECK_FALSE(watcher.update());
    CHECK(stored_by(device, watcher.program()) == 1);
}

TEST_CASE("A resolver that throws while it joins a name fails only an include that is reached",
          "[source]") {
    const kiln::BuildOptions options{.resolvers = {std::make_shared<Numbers>()}};
    const auto preprocess = [&](const std::string& condition) {
        runtime().preprocess(
            kiln::Source::from_text("#if " + condition + "\n#include <unjoinable.h>\n#endif"),
            options);
    };
    CHECK_NOTHROW(preprocess("0"));
    CHECK_THAT(message_from<kiln::CompileError>([&] { preprocess("1"); }),
               has("the index is lost"));
}

TEST_CASE("Two spellings of a name in a chain are one file", "[source]") {
    const auto chain = std::make_shared<kiln::ChainResolver>(
        std::vector<std::shared_ptr<const kiln::SourceResolver>>{
            in_memory({{"a/main.cl", "#include \"../b/h.h\"\n#include <b/h.h>"},
                       {"b/h.h", "#pragma once\nonly"}})});
    const kiln::Preprocessed result = runtime().preprocess("a/main.cl", {.resolvers = {chain}});
    CHECK(result.dependencies == std::vector<std::string>{"a/main.cl", "b/h.h"});
    CHECK(result.text.find("only") == result.text.rfind("only"));
}

TEST_CASE("A build that has nowhere to look says so", "[source]") {
    CHECK_THAT(message_from<kiln::SourceError>(
                   [] { runtime().preprocess("basic.cl", {.self_contained = true}); }),
               has("'basic.cl' was not found") && has("no resolver"));
}
