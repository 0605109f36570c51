#include "check.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace groups = cooperative_groups;

// clang-format off
TEST(shuffles) {
    if (rank() >= 64) return;
    const int lane = rank() % warpSize, first = rank() - lane;
    CHECK(__shfl_sync(~0U, rank(), 35) == first + 3);
    CHECK(__shfl_sync(~0U, rank() * 0.5, lane + 1, 8) == (rank() / 8 * 8 + (lane + 1) % 8) * 0.5);
    CHECK(__shfl_up_sync(~0U, 1LL << 40 | rank(), 3) == (1LL << 40 | (lane < 3 ? rank() : rank() - 3)));
    CHECK(__shfl_down_sync(~0U, float(rank()), 2, 16) == (lane % 16 < 14 ? rank() + 2 : rank()));
    CHECK(__shfl_xor_sync(~0U, rank(), 5) == (rank() ^ 5));
    CHECK(__shfl_xor_sync(~0U, rank(), 8, 8) == (lane & 8 ? rank() - 8 : rank()));
}

TEST(votes) {
    const unsigned present = rank() < 64 ? ~0U : 0xffff;
    const int lane = rank() % 32;
    CHECK(__ballot_sync(present, lane % 4 == 1) == (0x22222222 & present));
    CHECK(__any_sync(present, rank() == 70) == (rank() >= 64));
    CHECK(__all_sync(present, rank() != 3) == (rank() >= 32));
    CHECK(__match_any_sync(present, lane / 4) == 15U << lane / 4 * 4);
    int are_equal;
    CHECK(__match_all_sync(present, rank() / 48, &are_equal) == (rank() / 32 == 1 ? 0 : present));
    CHECK(are_equal == (rank() / 32 != 1));
}

TEST(parts_of_a_warp_go_their_own_ways) {
    if (rank() >= 64) return;
    __shared__ int values[64];
    const int lane = rank() % 32;
    int got;
    if (lane % 2 == 0) {
        got = __shfl_sync(0x55555555, rank(), 4);
        got += __shfl_sync(0x55555555, rank(), 6);
    } else {
        got = __ballot_sync(0xaaaaaaaa, lane < 8);
    }
    values[rank()] = got;
    __syncwarp();
    CHECK(values[rank() ^ 1] == (lane % 2 == 0 ? 0xaa : 2 * (rank() - lane) + 10));
    CHECK((__activemask() >> lane & 1) == 1);
}

TEST(tiles) {
    const groups::thread_block block = groups::this_thread_block();
    CHECK(block.thread_rank() == rank() && block.size() == 80 && block.group_dim().y == 5);
    CHECK(groups::this_grid().thread_rank() == rank());
    const auto tile = groups::tiled_partition<16>(block);
    const int own = tile.thread_rank();
    CHECK(own == threadIdx.x && tile.meta_group_rank() == threadIdx.y && tile.meta_group_size() == 5);
    CHECK(tile.shfl(rank(), 2) == rank() - own + 2);
    CHECK(tile.shfl_down(make_double2(own, 1), 1).x == (own == 15 ? 15 : own + 1));
    CHECK(tile.shfl_up(own, 4) == (own < 4 ? own : own - 4) && tile.shfl_xor(own, 9) == (own ^ 9));
    CHECK(tile.ballot(own < 3) == 7 && tile.any(rank() == 20) == (threadIdx.y == 1) && tile.all(own < 16));
    CHECK(groups::reduce(tile, own, groups::plus<int>()) == 120);
    CHECK(groups::reduce(tile, float(rank()), groups::greater<float>()) == rank() - own + 15);
    CHECK(groups::inclusive_scan(tile, own) == own * (own + 1) / 2);
    CHECK(groups::exclusive_scan(tile, 2) == 2 * own);
    const auto four = groups::tiled_partition<4>(tile);
    CHECK(four.meta_group_rank() == own / 4 && four.shfl(own, 0) == own / 4 * 4);
    const auto odd = groups::binary_partition(tile, own % 2 == 1);
    CHECK(odd.size() == 8 && odd.thread_rank() == own / 2 && odd.shfl(own, 1) == 2 + own % 2);

    __shared__ int values[80];
    const groups::thread_group eight = groups::tiled_partition(block, 8);
    values[rank()] = eight.thread_rank();
    eight.sync();
    CHECK(values[rank() ^ 7] == 7 - rank() % 8);
    groups::sync(block);
    CHECK(values[79 - rank()] == 7 - rank() % 8);
}
