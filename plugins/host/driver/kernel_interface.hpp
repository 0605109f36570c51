// What the plugin and a compiled kernel share. The plugin includes this file, and its text also
// comes first in every program, so it may include nothing and must be C++17.
//
// Bundles hold code that was compiled against it. So a struct here only gains members at its end,
// and no member changes its meaning.
#pragma once

namespace kiln_host {

template <class T> struct Triple {
    T x, y, z;
};

/// The bytes of `Group::local_memory`.
inline constexpr int local_memory_size = 3 << 19;

/// One work-group. A kernel's entry point takes one, and runs it.
struct Group {
    using Counts = Triple<decltype(sizeof 0)>;

    /// Points to each argument's value. That of a `local` pointer is an offset into `local_memory`.
    const void* const* arguments;
    /// For local arguments and dynamic shared memory. A thread always has the same.
    char* local_memory;
    /// For the variables that the work-items keep between loops.
    char* item_memory;
    /// The global id of its first work-item, and its own id.
    Counts first_id;
    Counts first_group;
    /// The whole launch: its global offset, global size and number of work-groups.
    Counts offset;
    Counts size;
    Counts groups;
    /// Its own size.
    Triple<int> items;
    unsigned dimensions;
    /// For an entry point that runs its work-items one by one: the first that hasn't started.
    int next_item;
    /// The local size that was asked for. The last groups may be smaller.
    Triple<int> whole_group;

    int item_count() const { return items.x * items.y * items.z; }
    /// The length of each array in `item_memory`. It is no power of two, so that the arrays don't
    /// compete for the same sets of the cache.
    int item_capacity() const { return (item_count() + 31) / 32 * 32 + 16; }

    Triple<int> id_of(int item) const {
        if (item < items.x) {
            return {item, 0, 0};
        }
        const int row = item / items.x;
        return {item % items.x, row % items.y, row / items.y};
    }

    template <class T> T argument(int index) const {
        return *static_cast<const T*>(arguments[index]);
    }
    template <class Pointer> Pointer local_argument(int index) const {
        return reinterpret_cast<Pointer>(local_memory + argument<unsigned>(index));
    }
};

/// An image argument. Its pixels lie without gaps, and an array's layers count as its depth.
struct Image {
    char* pixels;
    int width, height, depth;
    /// As OpenCL numbers them.
    int channel_order, channel_type;
    int channels, channel_size;
    /// Whether its channels have 32 bits, an int can count them all, and four may be read anywhere.
    int is_plain;

    /// All ones if the format has the channel, and else 0.
    unsigned mask_of(int channel) const {
        return channel == 0 ? ~0U : static_cast<unsigned>((channel - channels) >> 31);
    }

    char* pixel(int x, int y, int z) const {
        return pixels +
               ((static_cast<long long>(z) * height + y) * width + x) * channels * channel_size;
    }
};

/// What MinGW's compilers make of a thread_local variable; see thread_variables.hpp.
struct ThreadVariable {
    decltype(sizeof 0) size, alignment;
    /// 0 until the plugin has given it a number.
    decltype(sizeof 0) number;
    /// Null for zeros.
    const void* first_value;
};

/// What a kernel may ask of the plugin; for the first three it must run on fibers, see fibers.hpp.
/// The plugin sets the program's pointer `kiln_services` to these.
struct Services {
    /// Waits for the group, and returns how many of its work-items had a `vote` that is not 0.
    int (*barrier)(int vote);
    /// Waits for the lanes of the warp that are in `mask`, or with 0 for whichever come. Gives
    /// their values in `values`, which has room for 32, and returns the mask of those that came.
    unsigned (*exchange)(unsigned mask, unsigned long long value, unsigned long long* values);
    /// Ends the launch with an error. It doesn't return.
    void (*fail)(const char* message);
    /// Where this thread has the variable. `own` is `kiln_services`.
    void* (*thread_variable)(const Services* own, ThreadVariable* variable) = nullptr;
    /// Whether `pointer` leads into such a variable, or to its end.
    bool (*is_thread_variable)(const Services* own, const void* pointer) = nullptr;
};

/// A `__device__` or `__constant__` variable, as a program exports it.
struct Variable {
    void* address;
    decltype(sizeof 0) size;
};

} // namespace kiln_host
