// Boxes of buffers and images, against a model that moves one element at a time.

#include "support/algorithms.hpp"

#include <random>

using namespace test;

namespace {

using Size3 = std::array<std::size_t, 3>;

/// Where the element (x, y, z) of a box lies in memory.
std::size_t index_in(const kiln::Corner& at, std::size_t x, std::size_t y, std::size_t z) {
    return ((at.z + z) * at.slice_pitch) + ((at.y + y) * at.pitch) + at.x + x;
}

/// Both corners must have their pitches. The two vectors may be one.
template <class T>
void model_copy(const std::vector<T>& source, std::vector<T>& to, const kiln::Box& box) {
    const std::vector<T> from(source.begin(), source.end());
    for (std::size_t z = 0; z < box.depth; ++z) {
        for (std::size_t y = 0; y < box.height; ++y) {
            std::copy_n(&from.at(index_in(box.from, 0, y, z)), box.width,
                        &to.at(index_in(box.to, 0, y, z)));
        }
    }
}

template <class T> void model_fill(std::vector<T>& to, const T& value, kiln::Box box) {
    box.from = box.to;
    model_copy(std::vector<T>(to.size(), value), to, box);
}

/// The fewest elements that hold the box at that corner.
std::size_t elements_for(const kiln::Box& box, const kiln::Corner& at) {
    return index_in(at, box.width, box.height - 1, box.depth - 1);
}

class BoxDraws {
public:
    std::size_t up_to(std::size_t most) { return random_() % (most + 1); }

    /// Often with no gaps along an axis, and sometimes with slices that are no whole rows apart.
    kiln::Corner in_memory(const kiln::Box& box) {
        kiln::Corner at{.x = gap(), .y = gap(), .z = gap()};
        at.pitch = at.x + box.width + gap();
        at.slice_pitch = (at.pitch * (at.y + box.height + gap())) + (up_to(3) == 0 ? 1 : 0);
        return at;
    }

    kiln::Corner in_image(const kiln::Box& box, const Size3& size) {
        return {up_to(size[0] - box.width), up_to(size[1] - box.height), up_to(size[2] - box.depth),
                size[0], size[0] * size[1]};
    }

    kiln::Box box_within(const Size3& size) {
        return {1 + up_to(size[0] - 1), 1 + up_to(size[1] - 1), 1 + up_to(size[2] - 1)};
    }

private:
    std::size_t gap() { return up_to(1) * up_to(3); }

    std::mt19937 random_{7}; // NOLINT(bugprone-random-generator-seed): the same boxes in every run
};

struct Triple {
    std::array<std::uint8_t, 3> bytes;
    friend bool operator==(const Triple&, const Triple&) = default;
};

std::vector<int> numbers_from(int first, std::size_t count) {
    std::vector<int> values(count);
    std::iota(values.begin(), values.end(), first);
    return values;
}

/// Images of one int, of every kind.
std::vector<std::pair<kiln::Image, Size3>> images_on(const kiln::Queue& queue) {
    const kiln::ImageFormat format{kiln::Channels::r, kiln::ChannelType::int32};
    return {{queue.create_image({9, 7, 5}, format), {9, 7, 5}},
            {queue.create_image({9, 7}, format), {9, 7, 1}},
            {queue.create_image(9, format), {9, 1, 1}},
            {queue.create_image_array({9, 7}, 5, format), {9, 7, 5}},
            {queue.create_image_array(9, 5, format), {9, 1, 5}},
            {queue.create_image(queue.allocate<int>(9), format), {9, 1, 1}}};
}

} // namespace

TEST_CASE("A box of a buffer is uploaded, downloaded, copied and filled",
          "[device][memory][boxes]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    BoxDraws draws;
    for (unsigned round = 0; round < random_seeds(40); ++round) {
        kiln::Box box = draws.box_within({6, 4, 4});
        box.from = draws.in_memory(box);
        box.to = draws.in_memory(box);
        INFO("round " << round);
        const std::vector<int> source = numbers_from(1, elements_for(box, box.from));
        const std::vector<int> before = numbers_from(-9999, elements_for(box, box.to));
        std::vector<int> expected = before;
        model_copy(source, expected, box);
        const auto as_slice = [&](const std::vector<int>& values) {
            auto slice = queue.allocate<int>(values.size() + 3).slice(3);
            queue.upload(values, slice);
            return slice;
        };

        const auto uploaded = as_slice(before);
        queue.upload(source, uploaded, box);
        CHECK(queue.download(uploaded) == expected);

        std::vector<int> downloaded = before;
        queue.download(as_slice(source), downloaded, box);
        CHECK(downloaded == expected);

        const auto copied = as_slice(before);
        queue.copy(as_slice(source), copied, box);
        CHECK(queue.download(copied) == expected);

        queue.fill(copied, 0x01020304, box);
        model_fill(expected, 0x01020304, box);
        CHECK(queue.download(copied) == expected);

        std::vector<int> both = numbers_from(1, std::max(source.size(), before.size()));
        const auto one = as_slice(both);
        queue.copy(one, one, box);
        model_copy(both, both, box);
        CHECK(queue.download(one) == both);

        std::vector<Triple> triples(before.size());
        const auto odd = queue.upload(triples);
        queue.fill(odd, {1, 2, 3}, box);
        model_fill(triples, {1, 2, 3}, box);
        CHECK((queue.download(odd) == triples));
    }
}

TEST_CASE("A box goes from and to pinned memory without a wait", "[device][boxes]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().create_queue();
    BoxDraws draws;
    for (unsigned round = 0; round < random_seeds(20); ++round) {
        kiln::Box box = draws.box_within({6, 4, 4});
        box.from = draws.in_memory(box);
        box.to = draws.in_memory(box);
        INFO("round " << round);
        std::vector<int> source = numbers_from(1, elements_for(box, box.from));
        std::vector<int> expected(elements_for(box, box.to), -1);
        const auto buffer = queue.upload(expected);
        const auto host = queue.allocate_host<int>(expected.size() + 1).slice(1, expected.size());
        std::ranges::fill(host, -1);
        model_copy(source, expected, box);

        queue.download_async(queue.upload(source), host, box);
        queue.upload_async(queue.pin(source), buffer, box);
        CHECK(queue.download(buffer) == expected);
        CHECK(std::ranges::equal(host, expected));
    }
}

TEST_CASE("A box goes between any two devices", "[device][memory]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue here = subject.device().queue();
    const kiln::Queue there = subject.device(kiln::Runtime(runtime().config())).queue();
    const kiln::Box box{3, 2, 2, {1, 1, 1, 5, 21}, {0, 2, 0, 4, 16}};
    const std::vector<int> source = numbers_from(1, 63);
    std::vector<int> expected(32);
    const auto target = there.upload(expected);
    here.copy(here.upload(source), target, box);
    model_copy(source, expected, box);
    CHECK(there.download(target) == expected);
}

TEST_CASE("A box of an image of any kind is moved in every way", "[device][boxes]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().create_queue();
    BoxDraws draws;
    for (const auto& [image, size] : images_on(queue)) {
        std::vector<int> pixels = numbers_from(1000, size[0] * size[1] * size[2]);
        queue.upload_async(queue.pin(pixels), image);
        for (unsigned round = 0; round < random_seeds(12); ++round) {
            INFO(to_string(image.kind()) << ", round " << round);
            kiln::Box in = draws.box_within(size);
            in.from = draws.in_memory(in);
            in.to = draws.in_image(in, size);
            std::vector<int> source =
                numbers_from(-100 * static_cast<int>(round), elements_for(in, in.from));
            const kiln::Box out{in.width, in.height, in.depth, draws.in_image(in, size), in.from};
            std::vector<int> seen(source.size(), 5);
            std::vector<int> expected = seen;
            if (round % 3 == 0) {
                queue.upload(source, image, in);
                queue.download(image, seen, out);
            } else if (round % 3 == 1) {
                queue.upload_async(queue.pin(source), image, in);
                queue.download_async(image, queue.pin(seen), out);
            } else {
                const auto buffer = queue.upload(seen);
                queue.copy(queue.upload(source), image, in);
                queue.copy(image, buffer, out);
                seen = queue.download(buffer);
            }
            model_copy(source, pixels, in);
            model_copy(pixels, expected, out);
            CHECK(seen == expected);

            const kiln::Box within{in.width, in.height, in.depth, in.to, out.from};
            queue.copy(image, image, within);
            model_copy(pixels, pixels, within);
            kiln::Box filled = draws.box_within(size);
            filled.to = draws.in_image(filled, size);
            queue.fill(image, 77 + static_cast<int>(round), filled);
            model_fill(pixels, 77 + static_cast<int>(round), filled);
            REQUIRE(queue.download<int>(image) == pixels);
        }
    }
}

TEST_CASE("A box is copied between images of any kinds", "[device][boxes]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    BoxDraws draws;
    const auto targets = images_on(queue);
    for (const auto& [from, from_size] : images_on(queue)) {
        const std::vector<int> source = numbers_from(1, from.size_bytes() / sizeof(int));
        queue.upload(source, from);
        for (const auto& [to, to_size] : targets) {
            INFO(to_string(from.kind()) << " to " << to_string(to.kind()));
            kiln::Box box = draws.box_within(
                {9, std::min(from_size[1], to_size[1]), std::min(from_size[2], to_size[2])});
            box.from = draws.in_image(box, from_size);
            box.to = draws.in_image(box, to_size);
            std::vector<int> expected(to.size_bytes() / sizeof(int), -2);
            queue.fill(to, -2);
            queue.copy(from, to, box);
            model_copy(source, expected, box);
            CHECK(queue.download<int>(to) == expected);
        }
    }
}

TEST_CASE("An image's box counts pixels, whatever the host's elements are", "[device]") {
    FOR_EACH(opencl_c_subjects());
    using Pixel = kiln::Vec<std::uint8_t, 4>;
    const kiln::Queue queue = subject.device().queue();
    const auto image =
        queue.create_image({2, 2}, {kiln::Channels::rgba, kiln::ChannelType::unorm8});
    queue.fill(image, std::uint8_t{9});
    queue.fill(image, Pixel{1, 2, 3, 4}, {.width = 1, .to = {.y = 1}});
    queue.upload(counting<std::uint8_t>(16), image,
                 {.width = 1, .height = 2, .from = {.x = 1, .pitch = 2}, .to = {.x = 1}});
    CHECK(queue.download<std::uint8_t>(image) ==
          std::vector<std::uint8_t>{9, 9, 9, 9, 4, 5, 6, 7, 1, 2, 3, 4, 12, 13, 14, 15});
}

TEST_CASE("Large boxes of ordinary memory arrive whole", "[device][boxes]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    // Many slices, slices of several tiles, and rows of several tiles.
    for (const Size3& size : {Size3{301, 101, 150}, Size3{1501, 803, 2}, Size3{1'100'003, 2, 1}}) {
        const auto [width, height, depth] = size;
        const kiln::Box box{width,
                            height,
                            depth,
                            {1, 0, 0, width + 1, (width + 1) * height},
                            {0, 1, 0, width + 2, (width + 2) * (height + 1)}};
        const std::vector<int> source = numbers_from(1, elements_for(box, box.from));
        std::vector<int> expected(elements_for(box, box.to));
        const auto buffer = queue.upload(expected);
        queue.upload(source, buffer, box);
        model_copy(source, expected, box);
        CHECK((queue.download(buffer) == expected));

        std::vector<int> back = source;
        model_fill(back, 0, {width, height, depth, {}, box.from});
        queue.download(buffer, back, {width, height, depth, box.to, box.from});
        CHECK((back == source));

        queue.fill(buffer, -3, box);
        model_fill(expected, -3, box);
        CHECK((queue.download(buffer) == expected));
    }
    const auto volume =
        queue.create_image({200, 150, 80}, {kiln::Channels::r, kiln::ChannelType::int32});
    const std::vector<int> pixels = numbers_from(1, volume.size_bytes() / sizeof(int));
    queue.upload(pixels, volume);
    CHECK((queue.download<int>(volume) == pixels));
    std::vector<int> corner(1);
    queue.download(volume, corner, {.width = 1, .from = {.x = 3, .y = 2, .z = 71}});
    CHECK(corner[0] == 1 + 3 + (2 * 200) + (71 * 200 * 150));
}

TEST_CASE("A box that doesn't fit is refused, and changes nothing", "[device]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const std::vector<int> values = counting<int>(24);
    const auto buffer = queue.upload(values);
    const auto image = queue.create_image({4, 3, 2}, {kiln::Channels::r, kiln::ChannelType::int32});
    queue.upload(values, image);
    const auto in_buffer = [&](const kiln::Box& box) {
        CHECK_THROWS_AS(queue.fill(buffer, 0, box), kiln::ArgumentError);
        return message_from<kiln::ArgumentError>([&] { queue.upload(values, buffer, box); });
    };
    const auto in_image = [&](const kiln::Box& box) {
        CHECK_THROWS_AS(queue.fill(image, 0, box), kiln::ArgumentError);
        return message_from<kiln::ArgumentError>([&] { queue.copy(buffer, image, box); });
    };
    CHECK_THAT(in_buffer({2, 2, 2, {}, {.x = 1}}), has("destination's rows of 2; set its pitch"));
    CHECK_THAT(in_buffer({2, 2, 2, {}, {.y = 1}}), has("set its slice_pitch"));
    CHECK_THAT(in_buffer({4, 3, 2, {}, {.z = 1}}),
               has("2 slices from z = 1 are out of range") && has("hold 2 slices of 12"));
    CHECK_THAT(in_buffer({1, 1, 2, {}, {.z = SIZE_MAX}}), has("out of range"));
    CHECK_THAT(in_buffer({1, 1, 2, {}, {.slice_pitch = SIZE_MAX}}), has("out of range"));
    CHECK_THAT(in_buffer({1, 2, 1, {}, {.pitch = SIZE_MAX}}), has("out of range"));
    CHECK_THAT(in_image({4, 3, 1, {}, {.z = 2}}),
               has("4 x 3 x 1 pixels from (0, 0, 2) are out of range") && has("4 x 3 x 2 image"));
    CHECK_THAT(in_image({1, 1, 1, {}, {.pitch = 8}}), has("has pitches of its own"));
    CHECK_THAT(message_from<kiln::ArgumentError>([&] { queue.fill(image, 1.0f); }),
               has("as float"));
    CHECK_THAT(message_from<kiln::ArgumentError>(
                   [&] { queue.copy(image, queue.create_image({4, 3}), {.width = 1}); }),
               has("the same format"));

    queue.fill(buffer, 0, {.width = 9, .depth = 0, .to = {.z = 99}});
    queue.copy(buffer, image, {});
    CHECK(queue.download(buffer) == values);
    CHECK(queue.download<int>(image) == values);
}

TEST_CASE("Braces that fit a Rectangle mean one, and others a Box", "[device][memory]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto buffer = queue.upload(std::vector<int>(4));
    // A Rectangle's height is 0 unless it is given, and a Box's is 1.
    queue.upload(std::vector{1, 2}, buffer, {.width = 2});
    CHECK(queue.download(buffer) == std::vector{0, 0, 0, 0});
    queue.upload(std::vector{1, 2}, buffer, {.width = 1, .depth = 2, .to = {.slice_pitch = 3}});
    queue.upload(std::vector{5}, buffer, {.width = 1, .height = 1, .to = {.z = 1}});
    CHECK(queue.download(buffer) == std::vector{1, 5, 0, 2});
}
