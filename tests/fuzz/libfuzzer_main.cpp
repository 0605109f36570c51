// KILN_FUZZ_TARGET names the target. Its seeds are written to the folder in KILN_FUZZ_SEEDS.

#include "fuzz/targets.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

// NOLINTBEGIN(concurrency-mt-unsafe,readability-identifier-naming): libFuzzer's names, and one
// thread
namespace {

fuzz::Target chosen_target() {
    const char* const name = std::getenv("KILN_FUZZ_TARGET");
    for (const fuzz::Target& target : fuzz::all_targets()) {
        if (name != nullptr && target.name == name) {
            return target;
        }
    }
    std::cerr << "KILN_FUZZ_TARGET names no target\n";
    std::exit(2);
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    const std::vector<std::string> seeds = chosen_target().seeds();
    const char* const folder = std::getenv("KILN_FUZZ_SEEDS");
    for (std::size_t index = 0; folder != nullptr && index < seeds.size(); ++index) {
        std::ofstream(std::filesystem::path(folder) / ("seed-" + std::to_string(index)))
            << seeds[index];
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const fuzz::Target target = chosen_target();
    target.run({reinterpret_cast<const char*>(data), size});
    return 0;
}
// NOLINTEND(concurrency-mt-unsafe,readability-identifier-naming)
