#include "stress/work.hpp"
#include "support/process.hpp"

#include <csignal>
#include <fstream>
#include <iostream>
#include <list>
#include <random>
#include <thread>

namespace stress {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// Deletes, cuts or changes one file, and says whether there was any.
bool damage_one(const fs::path& cache, std::mt19937& random) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator at(cache, error), end; !error && at != end;
         at.increment(error)) {
        if (std::error_code gone; at->is_regular_file(gone)) {
            files.push_back(at->path());
        }
    }
    if (files.empty()) {
        return false;
    }
    const fs::path& file = files[random() % files.size()];
    const std::uintmax_t place = random() % std::max<std::uintmax_t>(fs::file_size(file, error), 1);
    switch (random() % 3) {
    case 0:
        fs::remove(file, error);
        break;
    case 1:
        fs::resize_file(file, place, error);
        break;
    default:
        std::fstream(file, std::ios::in | std::ios::out)
            .seekp(static_cast<std::streamoff>(place))
            .put('?');
    }
    return true;
}

/// A process that builds and runs two programs, from this one on.
test::Words child(std::size_t number) {
    return {test::product("bin/kiln-stress"), "--child", std::to_string(number)};
}

/// The configuration of a cache that holds half of the programs.
std::string small_cache(const test::Folder& folder) {
    const test::ScopedVariable cache("KILN_CACHE_DIR", folder / "trial");
    // Building them all fills the driver's own cache too. PoCL may abort where several processes
    // put the same program there at once, as they do when their lock is deleted.
    for (unsigned number = 0; number < program_count; number += 2) {
        if (const test::Finished trial = test::run(child(number)); trial.status != 0) {
            throw std::runtime_error("a process by itself failed: " + trial.err);
        }
    }
    std::uintmax_t largest = 0;
    for (const fs::path& file : test::files_below(folder / "trial", ".program")) {
        largest = std::max(largest, fs::file_size(file));
    }
    if (largest == 0) {
        throw std::runtime_error("a process by itself stored no program");
    }
    return R"({"cache": {"dir": "cache", "max_size": )" +
           std::to_string(largest * program_count / 2) + "}}";
}

} // namespace

void stress_processes(const std::string& selector, unsigned rounds) {
    constexpr std::size_t at_once = 32;
    const test::Folder folder;
    const test::ScopedVariable device("KILN_DEVICE", selector);
    const test::ScopedVariable cache("KILN_CACHE_DIR", std::nullopt);
    const test::ScopedVariable config("KILN_CONFIG",
                                      folder.write("kiln.json", small_cache(folder)));

    std::mt19937 random(std::random_device{}());
    std::list<test::Process> running;
    std::size_t started = 0;
    std::size_t right = 0;
    std::size_t damaged = 0;
    auto last_result = Clock::now();
    for (unsigned tick = 1; started < at_once * rounds || !running.empty(); ++tick) {
        while (running.size() < at_once && started < at_once * rounds) {
            running.emplace_back(child(started++));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        damaged += damage_one(folder / "cache", random) ? 1U : 0U;
        // At most a quarter are killed, so that a slow machine has results too.
        if (tick % 10 == 0 && started - running.size() - right < started / 4) {
            running.erase(std::next(running.begin(), static_cast<long>(random() % running.size())));
        }
        running.remove_if([&](test::Process& process) {
            if (!process.has_ended()) {
                return false;
            }
            if (const test::Finished end = process.wait(); end.status != 0) {
                throw std::runtime_error("a process ended with " + std::to_string(end.status) +
                                         ": " + end.err);
            }
            ++right;
            last_result = Clock::now();
            return true;
        });
        if (Clock::now() - last_result > patience) {
            throw std::runtime_error("the processes have stalled");
        }
    }
    std::cout << at_once << " processes at a time: " << right << " gave right results, "
              << started - right << " were killed, and " << damaged
              << " files were damaged or deleted\n";
}

} // namespace stress
