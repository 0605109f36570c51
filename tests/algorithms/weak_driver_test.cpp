// The library on a driver that tests/drivers/weak_driver.cpp has weakened. That takes a new
// process, so each test starts the suite again.

#include "support/algorithms.hpp"
#include "support/process.hpp"

using namespace test;
namespace algorithms = kiln::algorithms;

namespace {

/// One OpenCL device, or none.
std::vector<Subject> subject_to_weaken() {
    std::vector<Subject> all = opencl_c_subjects();
    std::erase_if(all, [](const Subject& subject) {
        // Kiln doesn't believe the limits of NVIDIA's kernels, which are always too low.
        return !subject.selector.starts_with("opencl") ||
               subject.device().info().vendor.starts_with("NVIDIA");
    });
    all.resize(std::min<std::size_t>(all.size(), 1));
    return all;
}

void check_weakened(const Subject& subject, const Words& command) {
    const ScopedVariable preload("LD_PRELOAD", "libweak-driver.so");
    // LD_PRELOAD can't hold a path that has a space.
    const ScopedVariable path("LD_LIBRARY_PATH", library_path_with(product("lib/kiln-tests")));
    const ScopedVariable tested("KILN_TEST_DEVICE", subject.selector);
    const ScopedVariable used("KILN_DEVICE", subject.selector);
    const ScopedVariable required("KILN_TEST_REQUIRE", subject.selector);
    const Finished finished = run(command);
    INFO(finished.out << finished.err);
    CHECK(finished.status == 0);
    CHECK_THAT(finished.err, !has("cannot be preloaded"));
}

void check_every_algorithm(const kiln::Queue& queue) {
    const auto numbers = queue.allocate<float>(300);
    algorithms::transform(queue, numbers, "i");
    CHECK(algorithms::reduce(queue, numbers) == 44'850);
    const auto out = queue.allocate<float>(300);
    algorithms::exclusive_scan(queue, numbers, out);
    CHECK(queue.download(out).back() == 44'551);
    algorithms::transpose(queue, numbers, out, 3, 100);
    CHECK(queue.download(out.slice(296)) == std::vector<float>{298, 99, 199, 299});

    // Two rows times a hundred columns: 0 1 2 and 3 4 5, by j, 100 + j and 200 + j.
    algorithms::matmul(queue, numbers.slice(0, 6), numbers, out.slice(0, 200), {2, 100, 3});
    CHECK(queue.download(out.slice(99, 2)) == std::vector<float>{797, 1400});

    const auto words = queue.allocate<std::uint32_t>(400);
    algorithms::Philox{.block = UINT64_MAX - 98}.bits(queue, words);
    CHECK(queue.download(words).at(396) == 0x6627e8d5);

    // A pulse at 1 turns once around the circle.
    std::vector<std::complex<float>> pulse(64);
    pulse[1] = 1;
    const auto data = queue.upload(pulse);
    algorithms::fft(queue, data, data, 64);
    CHECK(std::abs(queue.download(data).at(48) - std::complex<float>(0, 1)) < 1e-6f);
    algorithms::dft(queue, data, data, 64, algorithms::Direction::inverse);
    CHECK(std::abs(queue.download(data).at(1) - 1.0f) < 1e-6f);
}

} // namespace

TEST_CASE("Every algorithm keeps to its kernel's limit on groups and not the device's",
          "[algorithms][long]") {
    FOR_EACH(subject_to_weaken());
    if (std::getenv("WEAK_DRIVER_GROUP") != nullptr) { // NOLINT(concurrency-mt-unsafe)
        check_every_algorithm(subject.device().queue());
        return;
    }
    const ScopedVariable as_gpu("WEAK_DRIVER_GPU", "1");
    const ScopedVariable limit("WEAK_DRIVER_GROUP", "3");
    check_weakened(subject, {product("bin/kiln-tests"), "Every algorithm keeps to its*"});
    check_weakened(subject, {product("bin/kiln-reduce")});
}

TEST_CASE("The tuner finds the fastest candidate on a device whose timers stand still",
          "[algorithms]") {
    FOR_EACH(subject_to_weaken());
    const ScopedVariable timers("WEAK_DRIVER_TIMERS", GENERATE("0", "1"));
    check_weakened(subject, {product("bin/kiln-tests"), "A tuning is remembered for its size*"});
}
