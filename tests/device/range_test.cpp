#include "support/devices.hpp"

#include <array>

using namespace test;

namespace {

/// Checks that each item of the range runs once, and gives the shape of the groups.
std::vector<unsigned> visit(const kiln::Device& device, const Subject& subject,
                            const kiln::Range& range) {
    std::size_t items = 1;
    for (std::size_t axis = 0; axis < range.global.dimensions(); ++axis) {
        items *= range.global[axis];
    }
    const kiln::Queue queue = device.queue();
    const kiln::Buffer<unsigned> visits = queue.upload(std::vector(items + 4096, 0U));
    const kiln::Buffer<unsigned> group = queue.upload(std::array{0U, 0U, 0U});
    queue.launch(device.build("basic" + subject.extension).kernel("visit"), range, visits, group);
    std::vector expected(items, 1U);
    expected.resize(visits.size());
    CHECK((queue.download(visits) == expected));
    return queue.download(group);
}

} // namespace

TEST_CASE("Exactly the items of the range run", "[device]") {
    FOR_EACH(subjects());
    const kiln::Device device = subject.device();
    CHECK(visit(device, subject, {.global = 1}) == std::vector{1U, 1U, 1U});
    CHECK(visit(device, subject, {.global = 4096U}) == std::vector{256U, 1U, 1U});
    // The width follows the multiple that the driver prefers.
    const std::vector<unsigned> flat = visit(device, subject, {.global = {short{640}, 480L}});
    CHECK((flat[0] % 32 == 0 && flat[0] * flat[1] == 256 && flat[2] == 1));
    CHECK(visit(device, subject, {.global = {6, 8, 4}, .local = {3, 2, 4}}) ==
          std::vector{3U, 2U, 4U});
    CHECK(visit(device, subject, {.global = 2048, .local = 1024}) == std::vector{1024U, 1U, 1U});
    visit(device, subject, {.global = {7, 11, 13}});
    visit(device, subject, {.global = {1, 1 << 20}});
    CHECK(visit(device, subject, {.global = {5, 0}}) == std::vector{0U, 0U, 0U});
    CHECK(visit(device, subject, {.global = 0, .local = 16}) == std::vector{0U, 0U, 0U});
    device.queue().launch(subject.kernel("basic", "nothing"), {.global = 3});
}

TEST_CASE("A range with only a poor divisor runs, with one warning", "[device]") {
    FOR_EACH(subjects());
    Log log;
    kiln::Config config = kiln::Config::defaults();
    config.log = log.callback();
    const kiln::Device device = subject.device(kiln::Runtime(config));
    visit(device, subject, {.global = 4096});
    CHECK(log.text().empty());
    visit(device, subject, {.global = 10'007});
    visit(device, subject, {.global = 10'009});
    CHECK(log.count("kiln::round_up") == 1);
}

TEST_CASE("A kernel that can't observe its group runs any range exactly, with no warning",
          "[device]") {
    FOR_EACH(opencl_c_subjects());
    using Counts = kiln::Vec<int, 4>;
    Log log;
    kiln::Config config = kiln::Config::defaults();
    config.log = log.callback();
    const kiln::Device device = subject.device(kiln::Runtime(config));
    const kiln::Kernel kernel =
        device.build("groups.cl").kernel(subject.translates() ? "mark_by_size" : "mark");
    const auto check = [&](const kiln::Range& range) {
        Counts first{};
        Counts size{1, 1, 1};
        for (std::size_t axis = 0; axis < range.global.dimensions(); ++axis) {
            first[axis] = static_cast<int>(range.offset[axis]);
            size[axis] = static_cast<int>(range.global[axis]);
        }
        const std::vector once(static_cast<std::size_t>(size[0] * size[1] * size[2]), 1U);
        const auto visits = device.queue().upload(std::vector(once.size(), 0U));
        device.queue().launch(kernel, range, visits, first, size);
        CHECK((device.queue().download(visits) == once));
    };
    check({.global = 10'007});
    check({.global = {131, 127}, .offset = {5, 70'000}});
    check({.global = {37, 13, 19}, .offset = {0, 0, 1}});
    check({.global = {1, 3, 300'007}});
    CHECK(log.text().empty());
}

TEST_CASE("A range beyond CUDA's grid is one range to its kernel", "[gpu]") {
    FOR_EACH(cuda_cpp_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto last_item = [&](const kiln::Range& range) {
        const auto out = queue.upload(std::vector<std::uint64_t>(7));
        queue.launch(subject.device().build("groups.cl").kernel("last_item"), range, out);
        return queue.download(out);
    };
    using Facts = std::vector<std::uint64_t>;
    CHECK(last_item({{2, 140'000, 3}, {2, 2, 1}, {1, 2, 3}}) ==
          Facts{0, 1, 69'999, 70'000, 2, 3, 3});
    CHECK(last_item({{1, 2, 70'000}, {1, 1, 1}}) == Facts{0, 1, 1, 2, 69'999, 70'000, 3});
    CHECK(last_item({5'120'000'000, 512}) == Facts{9'999'999, 10'000'000, 0, 1, 0, 1, 1});
}

TEST_CASE("65,536 groups in y run, except in CUDA C++, whose kernels would see a wrong grid",
          "[device]") {
    FOR_EACH(subjects());
    const auto launch = [&] {
        visit(subject.device(), subject, {.global = {1, 65'536}, .local = {1, 1}});
    };
    if (subject.is_cuda_cpp()) {
        CHECK_THAT(message_from<kiln::ArgumentError>(launch),
                   has("65536 groups in y") && has("65535"));
    } else {
        launch();
    }
}

TEST_CASE("A range that can't run is refused with its numbers", "[device]") {
    FOR_EACH(subjects());
    const kiln::Device device = subject.device();
    const std::size_t limit = device.limits().max_group_size;
    const auto refusal = [&](const kiln::Range& range) {
        const auto error = error_from<kiln::ArgumentError>(
            [&] { device.queue().launch(subject.kernel("basic", "nothing"), range); });
        CHECK(error.code() == kiln::ErrorCode::invalid_range);
        return std::string(error.what());
    };
    CHECK_THAT(refusal({.global = limit * 2, .local = limit * 2}),
               has(std::to_string(limit * 2)) && has(std::to_string(limit)));
    CHECK_THAT(refusal({.global = {limit, 2}, .local = {limit, 2}}),
               has("limit of " + std::to_string(limit)));
    CHECK_THAT(refusal({.global = 100, .local = 16}),
               has("kernel 'nothing'") && has("16 doesn't divide the range 100"));
    CHECK_THAT(refusal({.global = 4, .local = 0}), has("is 0"));
    CHECK_THAT(refusal({.global = {4, -1}}), has("negative"));
    CHECK_THAT(refusal({.global = {4, 4}, .local = 2}), has("dimensions"));
    CHECK_THAT(refusal({.global = {SIZE_MAX, 3}}), has("more items"));
    CHECK_THAT(refusal({}), has("no 'global'"));
    visit(device, subject, {.global = 1});
}

TEST_CASE("OpenCL C takes local memory, an offset and a required group size", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel reverse = subject.kernel("groups", "reverse");
    const kiln::Buffer<int> values = queue.upload(counting<int>(6));
    queue.launch(reverse, {.global = 6, .local = 3}, values, kiln::local<int>(3));
    CHECK(queue.download(values) == std::vector{2, 1, 0, 5, 4, 3});

    const kiln::Buffer<std::uint64_t> ids = queue.allocate<std::uint64_t>(2);
    queue.launch(subject.kernel("groups", "ids"), {.global = 2, .offset = 500}, ids,
                 kiln::Vec<float, 3>{0, 0, 2});
    CHECK(queue.download(ids) == std::vector<std::uint64_t>{1000, 1002});

    const kiln::Kernel fixed = subject.kernel("groups", "fixed");
    queue.launch(fixed, {.global = {32, 32}}, values);
    CHECK(queue.download(values).front() == 82);

    const auto refusal = [&](const kiln::Kernel& kernel, const kiln::Range& range,
                             const auto&... more) {
        return message_from<kiln::ArgumentError>(
            [&] { queue.launch(kernel, range, values, more...); });
    };
    const std::size_t limit = subject.device().limits().local_memory;
    CHECK_THAT(refusal(fixed, {.global = {8, 2}, .local = {4, 2}}),
               has("requires the local size 8 x 2 x 1"));
    CHECK_THAT(refusal(fixed, {.global = {8, 2}, .shared_memory = 4}), has("kiln::local"));
    CHECK_THAT(refusal(reverse, {.global = 1}, kiln::local<int>(limit)),
               has(std::to_string(limit)));
    CHECK_THAT(refusal(reverse, {.global = 1}, kiln::local<int>(SIZE_MAX)), has("local memory"));
    CHECK_THAT(refusal(reverse, {.global = 1}, kiln::local<float>(1)),
               has("'local int*', but got local<float>"));
    CHECK_THAT(refusal(reverse, {.global = 1}, values), has("kiln::local"));
}

TEST_CASE("CUDA C++ can use all of the shared memory, far above 48 KiB", "[gpu]") {
    FOR_EACH(cuda_cpp_subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel reverse = subject.kernel("groups", "reverse");
    const std::size_t bytes = subject.device().limits().local_memory;
    std::vector<int> expected = counting<int>(bytes / sizeof(int));
    const kiln::Buffer<int> values = queue.upload(expected);
    queue.launch(reverse, {.global = 256, .local = 256, .shared_memory = bytes}, values,
                 values.size());
    std::ranges::reverse(expected);
    CHECK((queue.download(values) == expected));
    CHECK_THROWS_AS(queue.launch(reverse, {.global = 1, .shared_memory = bytes + 1}, values, 1),
                    kiln::ArgumentError);
    CHECK_THROWS_WITH(queue.launch(reverse, {.global = 1, .offset = 1}, values, 1),
                      has("no global offset"));
}

TEST_CASE("round_up gives the next multiple", "[core]") {
    CHECK(kiln::round_up(0, 16) == 0);
    CHECK(kiln::round_up(1, 16) == 16);
    CHECK(kiln::round_up(32U, 16) == 32);
    CHECK(kiln::round_up(std::size_t{33}, short{16}) == 48);
    CHECK(kiln::round_up(-17, 16) == -16);
}

TEST_CASE("An offset above 2^31 reaches the kernel whole, or is refused", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const kiln::Kernel kernel =
        subject.device()
            .build(kiln::Source::from_text(subject.storing("get_global_id(0)", "ulong")))
            .kernel("k");
    const auto id = queue.allocate<std::uint64_t>(1);
    const std::uint64_t offset = GENERATE(std::uint64_t{3} << 30U, std::uint64_t{1} << 33U);
    const auto launch = [&] { queue.launch(kernel, {.global = 1, .offset = offset}, id); };
    if (!subject.is_cuda() && subject.device().info().vendor.starts_with("NVIDIA")) {
        CHECK_THAT(message_from<kiln::ArgumentError>(launch), has("a wrong offset from 2^31 on"));
    } else {
        launch();
        CHECK(queue.download(id).front() == offset);
    }
}

TEST_CASE("A work-item keeps its id after a barrier in a branch, and in a debug build's helper",
          "[device]") {
    FOR_EACH(opencl_c_subjects());
    // In this order, since PoCL would take the debug build from its cache.
    const bool debug = GENERATE(true, false);
    const kiln::Device device = subject.device();
    const auto source = kiln::Source::from_text(R"(
        int id(void) { return get_global_id(0); }
        kernel void swap(global int* out, int n) {
            local int ids[4];
            ids[get_local_id(0)] = 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            ids[get_local_id(0)] = id();
            if (n > 0) barrier(CLK_LOCAL_MEM_FENCE);
            out[id()] = ids[get_local_id(0) ^ 1];
        })");
    const kiln::Queue queue = device.queue();
    const kiln::Buffer<int> out = queue.upload(std::vector<int>(8));
    queue.launch(device.build(source, {.debug = debug}).kernel("swap"), {.global = 8, .local = 4},
                 out, 1);
    CHECK(queue.download(out) == std::vector{1, 0, 3, 2, 5, 4, 7, 6});
}
