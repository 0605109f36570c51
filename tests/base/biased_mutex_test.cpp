#include "base/threads/biased_mutex.hpp"
#include "support/catch.hpp"

#include <future>

TEST_CASE("A biased mutex excludes other threads, also while its bias ends", "[base]") {
    constexpr int steps = 2000;
    for (int round = 0; round < 50; ++round) {
        base::BiasedMutex mutex;
        int count = 0;
        const auto add = [&] {
            for (int step = 0; step < steps; ++step) {
                const std::lock_guard outer(mutex);
                const int before = count;
                const std::lock_guard inner(mutex);
                count = before + 1;
            }
        };
        add();
        auto second = std::async(std::launch::async, add);
        auto third = std::async(std::launch::async, add);
        add();
        second.get();
        third.get();
        REQUIRE(count == 4 * steps);
    }
}

TEST_CASE("A biased mutex that its first user holds is not to be had in any way", "[base]") {
    base::BiasedMutex mutex;
    const auto elsewhere = [](const auto& work) { return std::async(std::launch::async, work); };
    const auto try_it = [&] { return std::unique_lock(mutex, std::try_to_lock).owns_lock(); };
    mutex.lock();
    CHECK(mutex.is_held());
    CHECK_FALSE(mutex.is_wanted_by_several());
    CHECK_FALSE(elsewhere([&] { return mutex.is_held(); }).get());
    CHECK_FALSE(elsewhere(try_it).get());
    CHECK(mutex.is_wanted_by_several());
    auto waiting = elsewhere([&] { const std::lock_guard lock(mutex); });
    CHECK(waiting.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout);
    CHECK(try_it());
    mutex.unlock();
    waiting.get();
    CHECK(elsewhere(try_it).get());
}
