#include "support/devices.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

#include <algorithm>
#include <bit>
#include <sstream>

using namespace test;

namespace {

/// The subjects, or none if this build has no MPI.
std::vector<Subject> mpi_subjects() {
    if (!exists(product("bin/kiln-heat"))) {
        skip("kiln::mpi: it was not built");
        return {};
    }
    return opencl_c_subjects();
}

/// What the ranks print, in order. They only talk through shared memory.
Words run_ranks(int ranks, const Words& command) {
    const Folder cache;
    const ScopedVariable own_cache("KILN_CACHE_DIR", cache.path());
    // Open MPI leaks from components that it has unloaded, which no suppression can name.
    const ScopedVariable leaks("LSAN_OPTIONS", "detect_leaks=0");
    Words words{"mpirun",
                "--allow-run-as-root",
                "--oversubscribe",
                "--bind-to",
                "none",
                "--timeout",
                "120",
                "--mca",
                "pml",
                "ob1",
                "--mca",
                "btl",
                "self,vader",
                "-np",
                std::to_string(ranks)};
    words.insert(words.end(), command.begin(), command.end());
    const Finished finished = run(words);
    INFO(finished.err);
    REQUIRE(finished.status == 0);
    Words lines;
    std::istringstream stream(finished.out);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    std::ranges::sort(lines);
    return lines;
}

Words run_mpi_scenario(int ranks, const std::string& name, const std::string& selector) {
    const ScopedVariable device("KILN_DEVICE", selector);
    return run_ranks(ranks, {product("lib/kiln-tests/mpi-scenarios"), name});
}

Words run_peer_scenario(int ranks, const std::string& name, const Subject& subject) {
    const ScopedVariable device("KILN_DEVICE", subject.selector);
    return run_ranks(ranks, {product("lib/kiln-tests/mpi-peer-scenarios"), name});
}

} // namespace

TEST_CASE("Each rank gets its own GPU, which counts once, and they share when there are too few",
          "[mpi]") {
    if (mpi_subjects().empty()) {
        return;
    }
    const Folder folder;
    const ScopedVariable plugins("KILN_PLUGIN_PATH", product("lib/kiln-tests/mock"));
    const ScopedVariable config("KILN_CONFIG",
                                folder.write("kiln.json", R"({"backends": ["alpha", "beta"],
        "options": {"alpha": {"devices": "cpu gpu#1 gpu#2"}, "beta": {"devices": "gpu#2 gpu#3 gpu#1"}}})"));
    CHECK(run_mpi_scenario(4, "device", "") ==
          Words{"0: alpha:1", "1: alpha:2", "2: beta:1", "3: alpha:1"});
}

TEST_CASE("The manual's example passes a result around a ring of ranks", "[mpi]") {
    FOR_EACH(mpi_subjects());
    CHECK(run_mpi_scenario(3, "manual", subject.selector) == Words{"0: 14", "1: 10", "2: 12"});
}

TEST_CASE("8 ranks with separate empty caches compile once, and only one needs the source",
          "[mpi]") {
    FOR_EACH(mpi_subjects());
    Words expected;
    for (int rank = 0; rank < 8; ++rank) {
        expected.push_back(std::to_string(rank) + ": got 40 after " + (rank == 0 ? "1" : "0") +
                           " compiles");
    }
    CHECK(run_mpi_scenario(8, "build", subject.selector) == expected);
}

TEST_CASE("Ranks that ask for other macros get their own binary, and one's error reaches all",
          "[mpi]") {
    FOR_EACH(mpi_subjects());
    CHECK(run_mpi_scenario(3, "two-builds", subject.selector) ==
          Words{"0: got 40 after 1 compiles", "1: got 41 after 1 compiles",
                "2: got 40 after 0 compiles"});
    CHECK(run_mpi_scenario(3, "error", subject.selector) ==
          Words{"0: on rank 1 own.cl:2", "1: on rank 1 own.cl:2", "2: on rank 1 own.cl:2"});
}

TEST_CASE("Buffers go round a ring of ranks, and one of the wrong size blocks nobody", "[mpi]") {
    FOR_EACH(mpi_subjects());
    CHECK(run_mpi_scenario(3, "transfer", subject.selector) ==
          Words{"0: right", "1: right, rank 0 sent 33554432 bytes, but the buffer has 8",
                "2: right"});
}

TEST_CASE("A buffer of any size is one message, which plain MPI can receive and send", "[mpi]") {
    FOR_EACH(mpi_subjects());
    CHECK(run_peer_scenario(2, "plain", subject) ==
          Words{"0 right", "1 right", "16 right", "20 right"});
    CHECK(run_peer_scenario(1, "large", subject) == Words{"2147483647 bytes up to 2147483647",
                                                          "2147483648 bytes up to 2147483648",
                                                          "5000000001 bytes up to 5000000001"});
}

TEST_CASE("A failed MPI call throws, and the application's own still reach its handler", "[mpi]") {
    FOR_EACH(mpi_subjects());
    CHECK(run_peer_scenario(1, "failures", subject) ==
          Words{"build: DeviceError of mpi", "device: DeviceError of mpi",
                "exchange: DeviceError of mpi", "handler: as it was", "handler: as it was",
                "receive: DeviceError of mpi", "send: DeviceError of mpi",
                "tag: DeviceError of mpi"});
    CHECK(run_peer_scenario(1, "threads", subject) == Words{"handler: called"});
    CHECK(run_peer_scenario(1, "not-running", subject) ==
          Words{"device: ArgumentError", "device: ArgumentError", "send: ArgumentError",
                "send: ArgumentError"});
}

TEST_CASE("kiln-heat gives the same field with 1, 2 and 4 ranks, and it is that of a plain loop",
          "[mpi]") {
    FOR_EACH(mpi_subjects());
    constexpr int columns = 64;
    constexpr int rows = 51;
    const Folder folder;
    const auto heat = [&](int ranks, int steps) {
        return run_ranks(ranks,
                         {product("bin/kiln-heat"), "--device", subject.selector, "--width",
                          std::to_string(columns), "--height", std::to_string(rows), "--steps",
                          std::to_string(steps), "--output", folder / "heat.png"});
    };
    heat(1, 0);
    const std::vector<unsigned char> start = read_rgb(folder / "heat.png", columns, rows);
    std::vector<float> field(start.size() / 3);
    for (std::size_t cell = 0; cell < field.size(); ++cell) {
        field[cell] = start[3 * cell] != 0 ? 1 : 0;
    }
    REQUIRE(std::ranges::count(field, 1) > 100);
    for (int step = 0; step < 40; ++step) {
        const auto at = [before = field](int x, int y) {
            const int index =
                (std::clamp(y, 0, rows - 1) * columns) + std::clamp(x, 0, columns - 1);
            return before[static_cast<std::size_t>(index)];
        };
        for (int cell = 0; cell < rows * columns; ++cell) {
            const int x = cell % columns;
            const int y = cell / columns;
            field[static_cast<std::size_t>(cell)] =
                (at(x, y) + at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1)) * 0.2f;
        }
    }
    std::uint64_t checksum = 0;
    for (const float value : field) {
        checksum = (checksum * 1'000'003) + std::bit_cast<std::uint32_t>(value);
    }
    for (const int ranks : {1, 2, 4}) {
        const std::string result = heat(ranks, 40).front();
        CHECK(std::stoull(result.substr(result.rfind(' ')), nullptr, 16) == checksum);
    }
}
