// How a block's threads run, learn where they are, and wait for each other. They take turns on one
// thread of the CPU, so threadIdx is that thread's variable, which each sets again after it waited.
#pragma once

#include "kiln/runtime.cuh"
#include "kiln/vector_types.cuh"

static __thread uint3 threadIdx, blockIdx;
static __thread dim3 blockDim, gridDim;

namespace kiln_host {

// The thread's number within its block, with x changing fastest.
static __thread unsigned rank;
static __thread char* shared_memory;

// Gives the thread its place back, after others have run.
struct Turn {
    const uint3 own_index = threadIdx;
    const unsigned own_rank = rank;

    ~Turn() {
        threadIdx = own_index;
        rank = own_rank;
    }
};

inline int barrier(int vote) {
    const Turn turn;
    return kiln_services->barrier(vote);
}

// What an `extern __shared__` array becomes a reference to.
struct DynamicShared {
    template <class Array> operator Array&() const { return *(Array*)shared_memory; }
};

template <int...> struct Indices {};
template <int count, int... I> struct IndicesUpTo : IndicesUpTo<count - 1, count - 1, I...> {};
template <int... I> struct IndicesUpTo<0, I...> : Indices<I...> {};

// While one thread waits, the plugin calls this again on another fiber, which goes on with the
// next.
template <auto kernel, class... Parameters, int... I>
inline void run_with(Group& group, void (*)(Parameters...), Indices<I...>) {
    if (group.next_item == 0) {
        const auto narrow = [](auto all) {
            return uint3{unsigned(all.x), unsigned(all.y), unsigned(all.z)};
        };
        blockIdx = narrow(group.first_group);
        blockDim = narrow(group.items);
        gridDim = narrow(group.groups);
        shared_memory = group.local_memory;
    }
    const int count = group.item_count();
    const Triple<int> first = group.id_of(group.next_item);
    uint3 thread{unsigned(first.x), unsigned(first.y), unsigned(first.z)};
    // A thread that has waited comes back when all have started, so the loop then ends.
    while (group.next_item < count) {
        threadIdx = thread;
        rank = group.next_item++;
        kernel(*(Parameters*)group.arguments[I]...);
        if (++thread.x == blockDim.x) {
            thread = thread.y + 1 < blockDim.y ? uint3{0, thread.y + 1, thread.z}
                                               : uint3{0, 0, thread.z + 1};
        }
    }
}

template <class... Parameters>
IndicesUpTo<sizeof...(Parameters)> indices_of(void (*)(Parameters...));
void indices_of(const volatile void*);

// The body of an entry point. It does nothing for the address of a variable.
template <auto address> inline void run_threads(Group& group) {
    if constexpr (__is_class(decltype(indices_of(address)))) {
        run_with<address>(group, address, decltype(indices_of(address))());
    }
}

} // namespace kiln_host

inline void __syncthreads() { kiln_host::barrier(0); }
inline int __syncthreads_count(int vote) { return kiln_host::barrier(vote); }
inline int __syncthreads_or(int vote) { return kiln_host::barrier(vote) != 0; }
inline int __syncthreads_and(int vote) { return kiln_host::barrier(!vote) == 0; }
