#include "support/algorithms.hpp"

using namespace test;

namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::size_t two_gib = std::size_t{1} << 31U;
constexpr std::size_t above_4_gib = (2 * two_gib) + 4099;

std::vector<Subject> gpus_with_room() {
    std::vector<Subject> all = opencl_c_subjects();
    std::erase_if(all, [](const Subject& subject) {
        const kiln::Device device = subject.device();
        return device.type() != kiln::DeviceType::gpu ||
               device.limits().max_allocation < above_4_gib ||
               device.limits().memory < 3 * above_4_gib;
    });
    if (all.empty()) {
        skip("buffers above 4 GiB: there is no GPU with 13 GB");
    }
    return all;
}

kiln::Kernel marker(const kiln::Device& device) {
    return device
        .build(kiln::Source::from_text("kernel void mark(global uchar* bytes) { "
                                       "bytes[get_global_id(0)] += get_global_id(0) % 251; }"))
        .kernel("mark");
}

/// Every kind of move, on 8 KiB that may lie anywhere in a buffer.
void check_moves(const Subject& subject, const kiln::Buffer<std::uint8_t>& window) {
    const kiln::Queue queue = subject.device().queue();
    const Bytes noise = random_values<std::uint8_t>(window.size(), 0, 255);
    const auto near = queue.upload(noise);
    Bytes expected(window.size(), 3);
    queue.upload(expected, window);

    queue.fill(window.slice(4001, 131), 7);
    std::fill_n(&expected[4001], 131, 7);
    queue.fill(window.slice(4352, 256).as<kiln::Vec<std::uint8_t, 8>>(), {0, 1, 2, 3, 4, 5, 6, 7});
    for (std::size_t index = 0; index < 256; ++index) {
        expected[4352 + index] = index % 8;
    }
    CHECK(same(queue.download(window), expected));

    for (const std::size_t size : {1024, 100, 33}) {
        queue.copy(near.slice(size, size), window.slice(4608, size));
        std::copy_n(&noise[size], size, &expected[4608]);
    }
    queue.copy(window.slice(4608, 1024), window.slice(16, 1024));
    std::copy_n(&expected[4608], 1024, &expected[16]);
    CHECK(same(queue.download(window), expected));

    const auto area = [&](std::size_t x) {
        for (std::size_t row = 0; row < 3; ++row) {
            std::copy_n(&noise[20 * row], 20, &expected[x + ((50 + row) * 128)]);
        }
        return kiln::Rectangle{.width = 20, .height = 3, .to = {x, 50, 128}};
    };
    queue.copy(near, window, area(4));
    CHECK(same(queue.download(window), expected));
    queue.upload(noise, window, area(65));
    CHECK(same(queue.download(window), expected));
    Bytes rows(60);
    queue.download(window, rows, {.width = 20, .height = 3, .from = {65, 50, 128}});
    CHECK(std::equal(rows.begin(), rows.end(), noise.begin()));

    const auto box = [&](std::size_t x, const Bytes& from) {
        for (std::size_t row = 0; row < 6; ++row) {
            std::copy_n(&from[20 * row], 20,
                        &expected[x + (row % 2 * 128) + ((7 + row / 2) * 512)]);
        }
        return kiln::Box{20, 2, 3, {}, {x, 0, 7, 128, 512}};
    };
    queue.copy(near, window, box(4, noise));
    queue.upload(noise, window, box(33, noise));
    queue.fill(window, 5, box(70, Bytes(120, 5)));
    CHECK(same(queue.download(window), expected));
    rows.resize(120);
    queue.download_async(window, queue.pin(rows), {20, 2, 3, {33, 0, 7, 128, 512}});
    CHECK(std::equal(rows.begin(), rows.end(), noise.begin()));

    const kiln::Image image =
        queue.create_image({8, 8}, {kiln::Channels::rgba, kiln::ChannelType::unorm8});
    queue.copy(window.slice(4608, 256), image);
    CHECK(same(queue.download<std::uint8_t>(image), Bytes(&expected[4608], &expected[4864])));
    queue.upload(std::span(noise).first(256), image);
    queue.copy(image, window.slice(7168, 256));
    std::copy_n(noise.begin(), 256, &expected[7168]);
    CHECK(same(queue.download(window), expected));

    {
        const auto mapping = queue.map(window.slice(4608, 64));
        CHECK(std::equal(mapping.begin(), mapping.end(), &expected[4608]));
        std::ranges::fill(mapping, 9);
    }
    std::fill_n(&expected[4608], 64, 9);

    queue.launch(marker(subject.device()), {.global = 200}, window.slice(7680));
    for (std::uint8_t index = 0; index < 200; ++index) {
        expected[7680 + index] += index;
    }
    CHECK(same(queue.download(window), expected));
}

} // namespace

TEST_CASE("Every kind of move works within a slice", "[device]") {
    FOR_EACH(opencl_c_subjects());
    check_moves(subject, subject.device().queue().allocate<std::uint8_t>(12'288).slice(4096));
}

TEST_CASE("Every kind of move works across a buffer's 2 GiB and 4 GiB marks", "[gpu]") {
    FOR_EACH(gpus_with_room());
    const auto bytes = subject.device().queue().allocate<std::uint8_t>(above_4_gib);
    for (const std::size_t mark : {two_gib, 2 * two_gib}) {
        CAPTURE(mark);
        check_moves(subject, bytes.slice(mark - 4096, 8192));
    }
}

TEST_CASE("Boxes reach the far end of an image above 4 GiB", "[gpu]") {
    FOR_EACH(gpus_with_room());
    const kiln::Queue queue = subject.device().queue();
    const auto image =
        queue.create_image({1024, 1024, 1030}, {kiln::Channels::r, kiln::ChannelType::int32});
    const auto at = [](std::size_t z) { return kiln::Corner{.x = 1022, .y = 1022, .z = z}; };
    const auto boxed = [&](std::size_t z) {
        std::vector<int> pixels(8);
        queue.download(image, pixels, {2, 2, 2, at(z)});
        return pixels;
    };
    queue.fill(image, -1);
    CHECK(boxed(1028) == std::vector<int>(8, -1));
    queue.upload(counting<int>(8), image, {2, 2, 2, {}, at(511)});
    queue.copy(image, image, {2, 2, 2, at(511), at(1028)});
    CHECK(boxed(1028) == counting<int>(8));
    const auto other = queue.create_image({2, 2, 2}, image.format());
    queue.copy(image, other, {2, 2, 2, at(1028)});
    queue.copy(other, image, {2, 2, 2, {}, at(1023)});
    CHECK(boxed(1023) == counting<int>(8));
    const std::vector<int> all = queue.download<int>(image);
    CHECK(all.back() == 7);
    CHECK(static_cast<std::size_t>(std::ranges::count(all, -1)) == all.size() - 24);
}

TEST_CASE("A buffer above 4 GiB takes a range of more than 2^32 items", "[gpu]") {
    FOR_EACH(gpus_with_room());
    constexpr std::size_t size = above_4_gib;
    const kiln::Device device = subject.device();
    const kiln::Queue queue = device.queue();
    const kiln::Kernel mark = marker(device);
    const auto bytes = queue.allocate<std::uint8_t>(size);
    const auto copy = queue.allocate<std::uint8_t>(size);
    const kiln::Graph graph = device.create_graph();
    graph.fill(bytes, 1);
    graph.launch(mark, {.global = size}, bytes);
    graph.copy(bytes, copy);
    queue.replay(graph);
    queue.launch(mark, {.global = size}, copy);
    for (const std::size_t first : {std::size_t{0}, size / 2, size - 5000}) {
        Bytes expected(5000);
        for (std::size_t index = 0; index < expected.size(); ++index) {
            expected[index] = static_cast<std::uint8_t>(1 + (2 * ((first + index) % 251)));
        }
        CHECK(same(queue.download(copy.slice(first, 5000)), expected));
    }

    // Whole words are moved another way.
    const std::size_t words = size / 4096 * 4096;
    queue.fill(bytes.slice(0, words), 9);
    queue.copy(bytes.slice(0, words), copy.slice(0, words));
    Bytes host = queue.download(copy);
    CHECK(Bytes{host[0], host[words / 2], host[words - 1]} == Bytes{9, 9, 9});
    host.back() = 77;
    queue.upload(host, bytes);
    CHECK(queue.download(bytes.slice(size - 1)).front() == 77);
}
