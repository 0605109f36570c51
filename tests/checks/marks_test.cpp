// What counts as written, after each way in which the host can fill a buffer.
#include "checks/checked.hpp"
#include "support/sanitizers.hpp"

#include <algorithm>

using namespace test;

namespace {

/// For a buffer of a few elements: "x" for each that a kernel may read, and "." for the others.
std::string written_in(const Checked& checked, const kiln::Buffer<int>& buffer) {
    const kiln::Kernel pass = checked.kernel("pass");
    const kiln::Buffer<int> out = checked.queue.allocate<int>(buffer.size());
    std::string picture;
    for (std::size_t at = 0; at < buffer.size(); ++at) {
        checked.queue.launch(pass, {.global = 1, .offset = at}, buffer, out);
        picture += findings_of(checked.queue).empty() ? 'x' : '.';
    }
    return picture;
}

} // namespace

TEST_CASE("Uploads, fills, mappings and kernels write exactly their elements", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject);
    const kiln::Queue& queue = checked.queue;
    const kiln::Buffer<int> buffer = queue.allocate<int>(20);
    queue.upload(std::vector{1}, buffer.slice(0, 1));
    queue.fill(buffer.slice(2, 2), 5);
    queue.fill(buffer.slice(5, 3).as<std::array<char, 3>>(), {1, 2, 3});
    queue.map(buffer.slice(9, 1), kiln::MapAccess::write)[0] = 1;
    queue.map(buffer.slice(10, 1), kiln::MapAccess::read);
    queue.launch(checked.kernel("put"), {.global = 1}, buffer.slice(11, 2), 1);
    const kiln::HostBuffer<int> pinned = queue.allocate_host<int>(1);
    queue.upload_async(pinned, buffer.slice(13, 1));
    queue.upload(std::vector{1, 2}, buffer, {.width = 1, .height = 2, .to = {.y = 5, .pitch = 3}});
    queue.download(buffer);
    CHECK(written_in(checked, buffer) == "x.xx.xxx.x.x.x.x..x.");
}

TEST_CASE("A copy moves what was written, and what wasn't", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject);
    const kiln::Queue& queue = checked.queue;
    const kiln::Buffer<int> from = queue.allocate<int>(4);
    queue.fill(from.slice(1, 2), 1);
    const kiln::Buffer<int> to = queue.upload(std::vector<int>(6));
    queue.copy(from, to.slice(1, 4));
    CHECK(written_in(checked, to) == "x.xx.x");
    queue.copy(to.slice(0, 5), to.slice(1, 5));
    CHECK(written_in(checked, to) == "xx.xx.");

    const Checked elsewhere(subject);
    const kiln::Buffer<int> far = elsewhere.queue.upload(std::vector<int>(6));
    queue.copy(to, far);
    CHECK(written_in(elsewhere, far) == "xx.xx.");

    const kiln::Image image = queue.create_image({1, 1});
    queue.upload(std::vector<float>(4), image);
    queue.copy(image, from.as<float>());
    CHECK(written_in(checked, from) == "xxxx");
}

TEST_CASE("A new buffer doesn't inherit the marks of one that was freed", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject);
    CHECK(written_in(checked, checked.queue.upload(std::vector<int>(2))) == "xx");
    CHECK(written_in(checked, checked.queue.allocate<int>(2)) == "..");
}

TEST_CASE("A buffer that is too large for its marks is said to be unchecked", "[checks]") {
    FOR_EACH(opencl_c_subjects());
    const Checked checked(subject);
    const kiln::DeviceLimits& limits = checked.device.info().limits;
    const std::size_t count = limits.memory / 10;
    if (count * sizeof(int) > limits.max_allocation || is_sanitized) {
        skip("a buffer of two fifths of the memory of " + subject.selector);
        return;
    }
    const kiln::Buffer<int> large = checked.queue.allocate<int>(count);
    CHECK(checked.log.count("too large for its shadow") == 1);
    CHECK(written_in(checked, large.slice(0, 2)) == "xx");
}
