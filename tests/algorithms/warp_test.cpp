#include "support/algorithms.hpp"

#include <bit>

using namespace test;

namespace {

const kiln::Source exchange = kiln::Source::from_text(R"(
#include <kiln/warp.h>
kernel void k(global uint4* out) {
    const uint id = get_global_id(0);
    out[id] = (uint4)(kiln_ballot(kiln_lane() != 1), kiln_shuffle(id, KILN_WARP_SIZE - 1 - kiln_lane()), kiln_shuffle_up(id, 1), kiln_shuffle_down(id, 2));
})");

} // namespace

TEST_CASE("A user's kernel exchanges values within a warp, which has 32 items on NVIDIA's GPUs",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto out = queue.allocate<kiln::Vec<unsigned, 4>>(64);
    const kiln::Kernel kernel = subject.device().build(exchange).kernel("k");
    const std::size_t group = std::bit_floor(std::min<std::size_t>(kernel.max_group_size(), 64));
    queue.launch(kernel, {.global = 64, .local = group}, out);
    const unsigned size = subject.device().info().vendor.starts_with("NVIDIA") ? 32 : 1;
    std::vector<kiln::Vec<unsigned, 4>> expected;
    expected.reserve(64);
    for (unsigned id = 0; id < 64; ++id) {
        expected.push_back({size == 1 ? 1 : ~2U, id ^ (size - 1), id % size >= 1 ? id - 1 : id,
                            (id % size) + 2 < size ? id + 2 : id});
    }
    CHECK(same(queue.download(out), expected));
}

TEST_CASE("On CUDA, a warp's exchange is the shuffle instruction", "[algorithms]") {
    FOR_EACH(cuda_translators());
    CHECK_THAT(subject.target().emit("ptx", exchange), has("shfl.sync.up"));
}
