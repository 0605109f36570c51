#include "support/devices.hpp"

#include <array>

using namespace test;

TEST_CASE("A buffer returns what was uploaded from any contiguous range", "[device][memory]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const std::vector<int> expected{4, -5, 6};
    const int plain[] = {4, -5, 6}; // NOLINT(modernize-avoid-c-arrays)
    CHECK(queue.download(queue.upload(expected)) == expected);
    CHECK(queue.download(queue.upload(plain)) == expected);
    CHECK(queue.download(queue.upload(std::array{4, -5, 6})) == expected);

    std::array<int, 3> into{};
    queue.download(queue.upload(std::span(expected)), into);
    CHECK(into == std::array{4, -5, 6});
}

TEST_CASE("An upload is done with the host's memory when it returns", "[device]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    queue.launch(subject.kernel("basic", "slow"), {.global = 1}, queue.upload(std::array{1U}),
                 2'000'000);
    std::vector<int> host = counting<int>(100'000);
    const kiln::Buffer<int> buffer = queue.upload(host);
    std::ranges::fill(host, -1);
    CHECK(queue.download(buffer) == counting<int>(100'000));
}

TEST_CASE("A slice of a slice is the right part of the buffer", "[device][memory]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Buffer<int> whole = queue.upload(counting<int>(10));
    const kiln::Buffer<int> inner = whole.slice(3, 6).slice(2, 3);
    CHECK(queue.download(inner) == std::vector{5, 6, 7});
    CHECK(queue.download(whole.slice(8)) == std::vector{8, 9});
    queue.upload(std::array{-1, -2, -3}, inner);
    queue.fill(whole.slice(1, 2), 40);
    CHECK(queue.download(whole) == std::vector{0, 40, 40, 3, 4, -1, -2, -3, 8, 9});
}

TEST_CASE("A kernel reads and writes a slice at any offset, and nothing beside it", "[device]") {
    FOR_EACH(subjects());
    const std::size_t first = GENERATE(0U, 1U, 3U, 1024U, 1027U);
    const kiln::Queue queue = subject.device().queue();
    const kiln::Buffer<float> x = queue.upload(counting<float>(2048));
    const kiln::Buffer<float> y = queue.upload(std::vector(2048, 0.5f));
    queue.launch(subject.kernel("basic", "saxpy"), {.global = 5}, 2, x.slice(7).slice(first, 5),
                 y.slice(first, 5));

    std::vector expected(2048, 0.5f);
    for (std::size_t i = first; i < first + 5; ++i) {
        expected[i] += 2.0f * static_cast<float>(i + 7);
    }
    CHECK(queue.download(y) == expected);
}

TEST_CASE("Unaligned slices that share memory give the right result or an error", "[device]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel saxpy = subject.kernel("basic", "saxpy");
    const kiln::Buffer<float> all = queue.upload(counting<float>(4));
    queue.launch(saxpy, {.global = 2}, 1, all.slice(1, 2), all.slice(1, 2));
    CHECK(queue.download(all) == std::vector<float>{0, 2, 4, 3});

    const auto overlapping = [&] {
        queue.launch(saxpy, {.global = 1}, 1, all.slice(1), all.slice(2));
    };
    if (subject.device().limits().slice_alignment > sizeof(float)) {
        CHECK_THAT(message_from<kiln::ArgumentError>(overlapping), has("overlaps parameter 3 'y'"));
    } else {
        overlapping();
        CHECK(queue.download(all) == std::vector<float>{0, 2, 6, 3});
    }
}

TEST_CASE("A fill takes elements of any size", "[device][memory]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto check = [&]<class T>(const T& value) {
        constexpr std::size_t size = 10'007;
        const kiln::Buffer<T> buffer = queue.upload(std::vector<T>(size));
        queue.fill(buffer.slice(1, size - 2), value);
        std::vector<T> expected(size, value);
        expected.front() = expected.back() = T{};
        CHECK((queue.download(buffer) == expected));
    };
    check(std::uint8_t{7});
    check(std::int16_t{-300});
    check(1.5f);
    check(0.1);
    check(std::int64_t{-1});
    check(kiln::Vec<float, 4>{1, 2, 3, 4});
    check(std::array<std::uint8_t, 3>{1, 2, 3});
    check(std::array<int, 67>{1, 2, 3});
}

TEST_CASE("A copy within one buffer may overlap", "[device][memory]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Buffer<int> buffer = queue.upload(counting<int>(6));
    queue.copy(buffer.slice(0, 4), buffer.slice(1, 4));
    CHECK(queue.download(buffer) == std::vector{0, 0, 1, 2, 3, 5});
    queue.copy(buffer.slice(4), buffer.slice(0, 2));
    CHECK(queue.download(buffer) == std::vector{3, 5, 1, 2, 3, 5});
}

TEST_CASE("A pitched copy moves a rectangle", "[device][memory]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    // From a 5 by 4 grid into a 3 by 3 one. Both rectangles end with their grids.
    const kiln::Rectangle area{.width = 2,
                               .height = 2,
                               .from = {.x = 3, .y = 2, .pitch = 5},
                               .to = {.x = 1, .y = 1, .pitch = 3}};
    const std::vector<int> grid = counting<int>(20);
    const std::vector expected{0, 0, 0, 0, 13, 14, 0, 18, 19};
    const kiln::Buffer<int> from = queue.allocate<int>(21).slice(1);
    const kiln::Buffer<int> to = queue.allocate<int>(11).slice(2);
    queue.upload(grid, from);
    queue.fill(to, 0);

    SECTION("on the device") {
        queue.copy(from, to, area);
        CHECK(queue.download(to) == expected);
    }
    SECTION("to the device") {
        queue.upload(grid, to, area);
        CHECK(queue.download(to) == expected);
    }
    SECTION("to the host") {
        std::vector host(9, 0);
        queue.download(from, host, area);
        CHECK(host == expected);
    }
    SECTION("within one buffer") {
        queue.copy(from, from, {.width = 2, .height = 2, .from = {.x = 3, .y = 2, .pitch = 5}});
        CHECK(queue.download(from.slice(0, 5)) == std::vector{13, 14, 18, 19, 4});
    }
    SECTION("from a slice whose last row is not whole") {
        queue.copy(from.slice(13), to.slice(5), {.width = 2, .height = 2, .from = {.pitch = 5}});
        CHECK(queue.download(to.slice(5)) == std::vector{13, 14, 18, 19});
    }
}

TEST_CASE("A copy goes between any two devices", "[device][memory]") {
    FOR_EACH(subjects());
    const kiln::Runtime other(kiln::Config::defaults());
    const kiln::Queue here = subject.device().queue();
    for (const kiln::Device& device : other.devices()) {
        const kiln::Queue there = device.queue();
        // More than one round of staging.
        const std::vector<int> values = counting<int>(9'000'001);
        const kiln::Buffer<int> source = here.upload(values);
        const kiln::Buffer<int> copy = there.allocate<int>(values.size());
        there.copy(source, copy);
        CHECK((there.download(copy) == values));
        here.copy(source, copy, {.width = 1, .height = 3, .from = {.x = 4, .pitch = 10}});
        CHECK(there.download(copy.slice(0, 4)) == std::vector{4, 14, 24, 3});
    }
}

TEST_CASE("Empty buffers are no-ops", "[device][memory]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Buffer<float> empty = queue.upload(std::vector<float>());
    CHECK(empty.empty());
    queue.fill(empty, 1);
    queue.copy(empty, queue.allocate<float>(0));
    queue.copy(empty, empty, {.width = 0, .height = 9});
    CHECK(queue.download(empty).empty());
    CHECK(queue.allocate<int>(3).slice(3).empty());
}

TEST_CASE("A transfer that doesn't fit is refused, and changes nothing", "[device][memory]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Buffer<int> six = queue.upload(counting<int>(6));
    const kiln::Buffer<int> four = queue.upload(counting<int>(4));
    const auto refusal = [](const auto& work) { return message_from<kiln::ArgumentError>(work); };

    CHECK_THAT(refusal([&] { queue.copy(six, four); }), has("6 elements to 4"));
    CHECK_THAT(refusal([&] { queue.upload(std::array{1}, four); }), has("1 elements to 4"));
    CHECK_THAT(refusal([&] { six.slice(4, 3); }), has("out of range"));
    CHECK_THAT(refusal([&] { six.slice(7); }), has("out of range"));
    CHECK_THAT(refusal([&] { six.slice(1, SIZE_MAX); }), has("out of range"));
    CHECK_THAT(refusal([&] { six.as<kiln::Vec<int, 4>>(); }), has("24 bytes"));
    CHECK_THAT(refusal([&] { queue.copy(six, four, {.width = 2, .height = 3}); }),
               has("destination"));
    CHECK_THAT(refusal([&] { queue.copy(six, four, {.width = 2, .height = 1, .from = {.x = 1}}); }),
               has("pitch"));
    CHECK_THAT(refusal([&] {
                   queue.copy(six, four, {.width = 1, .height = 2, .from = {.pitch = SIZE_MAX}});
               }),
               has("out of range"));
    CHECK(queue.download(four) == counting<int>(4));
}

TEST_CASE("A buffer, a kernel or an event of another device is refused", "[device]") {
    FOR_EACH(subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Queue other = subject.device(kiln::Runtime(kiln::Config::defaults())).queue();
    const kiln::Buffer<float> foreign = other.allocate<float>(1);
    const kiln::Kernel saxpy = subject.kernel("basic", "saxpy");
    const auto refusal = [](const auto& work) { return message_from<kiln::ArgumentError>(work); };

    CHECK_THAT(refusal([&] { queue.launch(saxpy, {.global = 1}, 1, foreign, foreign); }),
               has("parameter 2 'x'") && has("of another runtime"));
    CHECK_THAT(refusal([&] { other.launch(saxpy, {.global = 1}, 1, foreign, foreign); }),
               has("was built for"));
    CHECK_THAT(refusal([&] { queue.download(foreign); }), has("its own device"));
    CHECK_THAT(refusal([&] { queue.fill(foreign, 0); }), has("its own device"));
    CHECK_THAT(refusal([&] { queue.copy(foreign, foreign); }), has("its own device"));
    CHECK_THAT(refusal([&] { kiln::elapsed(queue.record(), other.record()); }), has("no clock"));
}

TEST_CASE("More memory than the device has is an error that leaves it usable", "[device]") {
    FOR_EACH(subjects());
    const kiln::DeviceLimits limits = subject.device().limits();
    const kiln::Queue queue = subject.device().queue();
    for (const std::size_t count : {limits.memory + 1, SIZE_MAX / 2}) {
        const auto error = error_from<kiln::DeviceError>([&] { queue.allocate<int>(count); });
        CHECK(error.code() == kiln::ErrorCode::out_of_memory);
        CHECK_THAT(error.what(), has(std::to_string(limits.max_allocation)));
    }

    std::vector<kiln::Buffer<char>> held;
    const auto error = error_from<kiln::DeviceError>([&] {
        for (std::size_t total = 0; total <= limits.memory; total += limits.max_allocation / 2) {
            held.push_back(queue.allocate<char>(limits.max_allocation / 2));
        }
    });
    CHECK(error.code() == kiln::ErrorCode::out_of_memory);
    held.clear();
    CHECK(queue.download(queue.upload(std::array{5})) == std::vector{5});
}
