#include "support/mock.hpp"
#include "support/process.hpp"

#include <cuda/compile/toolkit/architecture.hpp>

#include <nlohmann/json.hpp>

using namespace test;

namespace {

/// A program in a folder, and the runtime of a customer who gets its bundle.
struct Shipment : MockSetup {
    Shipment() {
        config.backends = {"alpha"};
        config.search_paths = {folder / "sources"};
        folder.write("sources/k.cl", "#include \"inc/h.h\"\n// the program");
        folder.write("sources/inc/h.h", "// the header");
    }

    void bundle(bool with_sources) {
        const kiln::Bundle made = kiln::Bundle::compile({{{"k", {.defines = {{"N", 1}}}}},
                                                         {kiln::Runtime(config).device().target()},
                                                         with_sources});
        config.bundles = {folder.write("app.kilnbundle", made.bytes())};
        config.cache.enabled = false;
    }
    void remove_sources() const { std::filesystem::remove_all(folder / "sources"); }
    kiln::Program build(int n = 1, const std::string& name = "k.cl") const {
        return kiln::Runtime(config).device().build(name, {.defines = {{"N", n}}});
    }
    std::string refusal(int n = 1, const std::string& name = "k.cl") const {
        return message_from<kiln::SourceError>([&] { build(n, name); });
    }
};

} // namespace

TEST_CASE("A bundle serves with no sources and no compiler", "[core]") {
    Shipment shipment;
    shipment.bundle(false);
    CHECK(read_file(shipment.config.bundles.front()).find("the header") == std::string::npos);
    CHECK(shipment.build().report().origin == kiln::Origin::bundle);
    shipment.remove_sources();
    shipment.config.options["alpha"]["has_compiler"] = false;
    for (const char* name : {"k.cl", "k", "./k.cl"}) {
        const kiln::Program program = shipment.build(1, name);
        CHECK(program.report().origin == kiln::Origin::bundle);
        CHECK(program.kernel("k").name() == "k");
        CHECK(!program.sources_changed());
    }
    CHECK(shipment.log.count("mock compiles") == 1);
    CHECK_THAT(shipment.refusal(1, "other.cl"),
               has("'other.cl' was not found") && has("The bundles have: k.cl"));
    CHECK_THAT(shipment.refusal(2),
               has("with the options [-DN=1]") && has("fits [-DN=2]") && has("it has no sources"));
}

TEST_CASE("A bundle that fits nothing says so, or falls back on its sources", "[core]") {
    Shipment shipment;
    const bool with_sources = GENERATE(false, true);
    shipment.bundle(with_sources);
    shipment.remove_sources();
    shipment.config.options["alpha"]["devices"] = "gpu-of-tomorrow";
    if (with_sources) {
        CHECK(shipment.build().report().origin == kiln::Origin::compiled);
        shipment.config.options["alpha"]["has_compiler"] = false;
        CHECK_THAT(message_from<kiln::Error>(
                       [&] { kiln::Runtime(shipment.config).devices().front().build("k.cl"); }),
                   has("can't be compiled here"));
    } else {
        CHECK_THAT(shipment.refusal(), has("app.kilnbundle") &&
                                           has("for alpha:mock (Mock gpu by") &&
                                           has("fits alpha:0 (Mock gpu-of-tomorrow"));
        CHECK(error_from<kiln::SourceError>([&] { shipment.build(); }).code() ==
              kiln::ErrorCode::bundle_unfit);
    }
}

TEST_CASE("A bundle that no longer matches the sources is not used in silence", "[core]") {
    Shipment shipment;
    shipment.bundle(true);
    const kiln::Program before = shipment.build();
    CHECK(!before.sources_changed());
    shipment.folder.write(GENERATE("sources/k.cl", "sources/inc/h.h"), "// changed");
    CHECK(before.sources_changed());
    CHECK(shipment.build().report().origin == kiln::Origin::compiled);
    CHECK(shipment.log.count("no longer matches") == 1);
    shipment.config.options["alpha"]["has_compiler"] = false;
    CHECK_THAT(shipment.refusal(), has("no longer matches") && has("can't be compiled here"));
}

TEST_CASE("Two versions of a bundled program need the sources to decide between them", "[core]") {
    Shipment shipment;
    shipment.bundle(false);
    const Path older =
        shipment.folder.write("old.kilnbundle", read_file(shipment.config.bundles.front()));
    shipment.folder.write("sources/inc/h.h", "// the new header");
    shipment.bundle(false);
    shipment.config.bundles.insert(shipment.config.bundles.begin(), older);
    CHECK(shipment.build().report().origin == kiln::Origin::bundle);
    shipment.remove_sources();
    CHECK_THAT(shipment.refusal(), has("old.kilnbundle") && has("from different sources"));
}

TEST_CASE("A bundle with any byte changed, or cut anywhere, is refused as damaged", "[core]") {
    Shipment shipment;
    shipment.bundle(true);
    const std::string whole = read_file(shipment.config.bundles.front());
    const auto is_refused = [](const std::string& bytes) {
        return error_from<kiln::SourceError>([&] { kiln::Bundle::from_bytes(bytes); }).code() ==
               kiln::ErrorCode::bundle_damaged;
    };
    std::size_t refused = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string changed = whole;
        changed[at] ^= 4;
        refused += is_refused(changed) && is_refused(whole.substr(0, at)) ? 1U : 0U;
    }
    CHECK(refused == whole.size());

    shipment.folder.write("app.kilnbundle", whole + '\n');
    CHECK_THAT(shipment.refusal(), has("app.kilnbundle' is damaged"));
    shipment.folder.write("app.kilnbundle", std::string(whole).replace(8, 1, "\2"));
    CHECK_THAT(shipment.refusal(), has("has format 2") && has("needs a later Kiln"));
    std::filesystem::resize_file(shipment.config.bundles.front(), std::uint64_t{5} << 30U);
    CHECK_THAT(shipment.refusal(), has("limit of 1 GiB"));
    std::filesystem::remove(shipment.config.bundles.front());
    CHECK_THAT(shipment.refusal(), has("can't read the bundle"));
}

TEST_CASE("A bundle among the embedded files is used with no configuration", "[core]") {
    Shipment shipment;
    shipment.bundle(false);
    const std::string bytes = read_file(shipment.config.bundles.front());
    const std::array files{kiln::EmbeddedFiles::File{"any/name.kilnbundle", bytes}};
    const kiln::EmbeddedFiles embedded(files);
    shipment.config.bundles.clear();
    shipment.remove_sources();
    CHECK(shipment.build().report().origin == kiln::Origin::bundle);
}

TEST_CASE("A GPU takes the nearest CUBIN of its generation, and else the newest PTX", "[core]") {
    const auto best_for = [](int gpu) {
        std::pair<unsigned, std::string> best{0, "none"};
        for (const char* name :
             {"compute_75", "compute_86", "sm_80", "sm_86", "sm_90a", "sm_100f", "compute_120"}) {
            const unsigned rank = kiln::cuda::Architecture::parse(name).rank_on(gpu);
            best = rank > best.first ? std::pair<unsigned, std::string>(rank, name) : best;
        }
        return best.second;
    };
    CHECK(Words{best_for(70), best_for(75), best_for(80), best_for(89), best_for(90), best_for(91),
                best_for(103), best_for(110),
                best_for(130)} == Words{"none", "compute_75", "sm_80", "sm_86", "sm_90a",
                                        "compute_86", "sm_100f", "compute_86", "compute_120"});
}

TEST_CASE("What kiln bundle makes runs where its sources are not", "[cli]") {
    FOR_EACH(subjects());
    const Folder folder;
    const ScopedWorkingDirectory inside(folder.path());
    const std::string name = "k" + subject.extension;
    folder.write(name, "#include \"two.h\"\n" + subject.storing("N + TWO"));
    folder.write("two.h", "#define TWO 2");
    folder.write("kiln.json", R"({"bundles": ["app.kilnbundle"], "cache": {"enabled": false}})");
    const auto kiln = [&](Words words) {
        words.insert(words.end(),
                     {"-DN=40", "--config", "kiln.json", "--device", subject.selector});
        return run_kiln(words);
    };
    CHECK(kiln({"bundle", name, "-o", "two.h"}).status == 2);
    CHECK(kiln({"bundle", name, "-o", "app.kilnbundle", "--depfile", name}).status == 2);
    CHECK(kiln({"bundle", name, "-o", "app.kilnbundle"}).status == 0);
    std::filesystem::remove(name);
    CHECK(kiln({"bundle", name, "-o", "app.kilnbundle"}).status == 1);
    CHECK_THAT(run_kiln({"bundle", "--list", "app.kilnbundle"}).out, has(name) && has("-DN=40"));
    CHECK(nlohmann::json::parse(kiln({"build", name, "--json"}).out).at("origin") == "bundle");
    CHECK(kiln({"run", name, "k", "--global", "1", "out=[0]", "--print", "out"}).out == "42\n");
}
