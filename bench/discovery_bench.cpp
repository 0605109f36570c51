#include "bench.hpp"

#include <algorithm>
#include <cstdlib>

namespace bench {
namespace {

/// Takes the variables away that would end the search early, until the end of the scope.
class LongSearch {
public:
    // NOLINTBEGIN(concurrency-mt-unsafe): no other thread reads these
    LongSearch() {
        for (const char* name : {"CUDA_BIN_PATH", "CUDA_PATH", "CUDA_HOME", "PATH"}) {
            if (const char* const value = std::getenv(name)) {
                saved_[name] = value;
                ::unsetenv(name);
            }
        }
    }
    LongSearch(const LongSearch&) = delete;
    LongSearch& operator=(const LongSearch&) = delete;
    ~LongSearch() {
        for (const auto& [name, value] : saved_) {
            ::setenv(name.c_str(), value.c_str(), 1);
        }
    }
    // NOLINTEND(concurrency-mt-unsafe)

private:
    std::map<std::string, std::string> saved_;
};

/// A new runtime's way to a cached CUDA program, with the search and with the toolkit configured.
Measurement discovery(Setup& setup) {
    const LongSearch long_search;
    kiln::Config searching = setup.runtime.config();
    searching.options.erase("cuda");
    const std::vector<kiln::Finding> findings = kiln::Runtime(searching).examine();
    const auto toolkit = std::ranges::find_if(findings, [](const kiln::Finding& finding) {
        return finding.topic == "toolkit" && finding.grade == kiln::Grade::ok;
    });
    if (toolkit == findings.end()) {
        throw Skipped("no CUDA toolkit is found without CUDA_HOME and PATH");
    }
    kiln::Config configured = searching;
    configured.options["cuda"]["toolkit"] = toolkit->subject;

    const auto origin = [](const kiln::Config& config) {
        return kiln::Runtime(config).target("cuda:sm_90").compile("saxpy.cl").origin;
    };
    origin(configured);
    const auto warm_start = [&](const kiln::Config& config) {
        return milliseconds_of(
            [&] { require(origin(config) == kiln::Origin::cache, "the program's origin"); });
    };
    return compare(
        "ms", "Kiln with the toolkit configured", 41, [&] { return warm_start(searching); },
        [&] { return warm_start(configured); });
}

} // namespace

std::vector<Benchmark> discovery_benchmarks() { return {{"discovery", discovery}}; }

} // namespace bench
