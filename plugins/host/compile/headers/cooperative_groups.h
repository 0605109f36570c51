// Stands in for the CUDA toolkit's header of this name, and for its reduce.h and scan.h: blocks,
// and groups of lanes within a warp. A grid can be asked for its size, but can't wait.
#pragma once

namespace cooperative_groups {

// A block, or some lanes of one warp.
class thread_group {
public:
    unsigned num_threads() const {
        return is_block() ? blockDim.x * blockDim.y * blockDim.z : __popc(lanes_);
    }
    unsigned size() const { return num_threads(); }
    unsigned thread_rank() const {
        return is_block() ? kiln_host::rank : __popc(lanes_ & ((1U << kiln_host::lane()) - 1));
    }
    void sync() const { is_block() ? __syncthreads() : __syncwarp(lanes_); }

    // 0 stands for the block.
    explicit thread_group(unsigned lanes) : lanes_(lanes) {}
    unsigned kiln_lanes() const { return lanes_; }

private:
    bool is_block() const { return lanes_ == 0; }

    unsigned lanes_;
};

class thread_block : public thread_group {
public:
    thread_block() : thread_group(0) {}

    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 dim_threads() { return blockDim; }
    static dim3 group_dim() { return blockDim; }
};
inline thread_block this_thread_block() { return {}; }

class grid_group {
public:
    static dim3 dim_blocks() { return gridDim; }
    static dim3 group_dim() { return gridDim; }
    static dim3 block_index() { return blockIdx; }
    static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
    static unsigned long long block_rank() {
        return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static unsigned long long num_threads() { return num_blocks() * thread_block().size(); }
    static unsigned long long size() { return num_threads(); }
    static unsigned long long thread_rank() {
        return block_rank() * thread_block().size() + kiln_host::rank;
    }
    KILN_REFUSED("a barrier for the whole grid") void sync() const;
};
inline grid_group this_grid() { return {}; }

// Any lanes of one warp. Its functions count them from 0, without gaps.
class coalesced_group : public thread_group {
public:
    explicit coalesced_group(unsigned lanes, unsigned rank = 0, unsigned count = 1)
        : thread_group(lanes), meta_rank_(rank), meta_size_(count) {}

    unsigned meta_group_rank() const { return meta_rank_; }
    unsigned meta_group_size() const { return meta_size_; }

    template <class T> T shfl(T value, unsigned source) const {
        return from(value, source % size());
    }
    template <class T> T shfl_up(T value, unsigned distance) const {
        return from(value, thread_rank() - distance);
    }
    template <class T> T shfl_down(T value, unsigned distance) const {
        return from(value, thread_rank() + distance);
    }
    template <class T> T shfl_xor(T value, unsigned bits) const {
        return from(value, thread_rank() ^ bits);
    }

    int any(int vote) const { return __any_sync(kiln_lanes(), vote); }
    int all(int vote) const { return __all_sync(kiln_lanes(), vote); }
    unsigned ballot(int vote) const { return as_ranks(__ballot_sync(kiln_lanes(), vote)); }
    template <class T> unsigned match_any(T value) const {
        return as_ranks(__match_any_sync(kiln_lanes(), value));
    }
    template <class T> unsigned match_all(T value, int& are_equal) const {
        return as_ranks(__match_all_sync(kiln_lanes(), value, &are_equal));
    }

    // The lanes of the members from `first` on, at most `count` of them.
    unsigned kiln_members(unsigned first, unsigned count) const {
        unsigned chosen = 0;
        unsigned rank = 0;
        for (unsigned rest = kiln_lanes(); rest != 0; rest &= rest - 1, ++rank) {
            chosen |= rank >= first && rank - first < count ? rest & -rest : 0;
        }
        return chosen;
    }

private:
    // The value of a member, or the thread's own if there is none. A struct goes word by word.
    template <class T> T from(T value, unsigned member) const {
        const unsigned source = kiln_members(member, 1);
        unsigned long long words[(sizeof(T) + 7) / 8] = {};
        memcpy(words, (const void*)&value, sizeof value);
        for (unsigned long long& word : words) {
            word = kiln_host::shuffle(kiln_lanes(), word, __ffs(source) - 1, source == 0);
        }
        memcpy((void*)&value, words, sizeof value);
        return value;
    }

    unsigned as_ranks(unsigned lanes) const {
        unsigned ranks = 0;
        unsigned rank = 0;
        for (unsigned rest = kiln_lanes(); rest != 0; rest &= rest - 1, ++rank) {
            ranks |= unsigned((lanes & rest & -rest) != 0) << rank;
        }
        return ranks;
    }

    unsigned meta_rank_, meta_size_;
};

inline coalesced_group coalesced_threads(int line = __builtin_LINE()) {
    return coalesced_group(__activemask(line));
}

inline coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
    const unsigned rank = parent.thread_rank();
    const bool of_block = parent.kiln_lanes() == 0;
    const coalesced_group warp(of_block ? ~0U : parent.kiln_lanes());
    return coalesced_group(warp.kiln_members(rank % 32 / size * size, size), rank / size,
                           (parent.size() + size - 1) / size);
}

template <unsigned Size, class Parent = void> class thread_block_tile : public coalesced_group {
public:
    explicit thread_block_tile(const coalesced_group& lanes) : coalesced_group(lanes) {}
    template <class Other>
    thread_block_tile(const thread_block_tile<Size, Other>& other) : coalesced_group(other) {}

    static constexpr unsigned num_threads() { return Size; }
    static constexpr unsigned size() { return Size; }
};

// A tile of more than a warp is refused.
template <unsigned Size, class Parent, kiln_host::If<Size <= 32 && (Size & (Size - 1)) == 0> = 0>
thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
    return thread_block_tile<Size, Parent>(tiled_partition(parent, Size));
}
inline thread_block_tile<1> this_thread() { return tiled_partition<1>(thread_block()); }

template <class Label>
coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
    return coalesced_group(__match_any_sync(parent.kiln_lanes(), label));
}
inline coalesced_group binary_partition(const coalesced_group& parent, bool side) {
    return labeled_partition(parent, side);
}

inline void sync(const thread_group& group) { group.sync(); }
inline unsigned thread_rank(const thread_group& group) { return group.thread_rank(); }
inline unsigned group_size(const thread_group& group) { return group.size(); }

#define KILN_COMBINE(name, result)                                                                 \
    template <class T> struct name {                                                               \
        T operator()(T a, T b) const { return result; }                                            \
    };
KILN_COMBINE(plus, a + b)
KILN_COMBINE(less, b < a ? b : a)
KILN_COMBINE(greater, a < b ? b : a)
KILN_COMBINE(bit_and, a& b)
KILN_COMBINE(bit_or, a | b)
KILN_COMBINE(bit_xor, a ^ b)

template <class T, class Combine = plus<T>>
T inclusive_scan(const coalesced_group& group, T value, Combine combine = {}) {
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        const T before = group.shfl_up(value, distance);
        value = group.thread_rank() >= distance ? T(combine(value, before)) : value;
    }
    return value;
}

template <class T, class Combine = plus<T>>
T exclusive_scan(const coalesced_group& group, T value, Combine combine = {}) {
    const T before = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() == 0 ? T() : before;
}

// In a tile, neighbours far apart are combined first. That is the GPU's order, so floats round
// alike.
template <class T, class Combine> T reduce(const coalesced_group& group, T value, Combine combine) {
    if ((group.size() & (group.size() - 1)) != 0) {
        return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
    }
    for (unsigned distance = group.size() / 2; distance > 0; distance /= 2) {
        value = combine(value, group.shfl_xor(value, distance));
    }
    return value;
}

} // namespace cooperative_groups
