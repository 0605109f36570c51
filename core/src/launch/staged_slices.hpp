#pragma once

#include "device/queue_state.hpp"
#include "memory/buffer_state.hpp"

#include <kiln/argument.hpp>
#include <kiln/signature.hpp>

#include <list>
#include <span>

namespace kiln::detail {

/// OpenCL can only point a kernel at aligned offsets into a buffer. Any other slice is copied to a
/// buffer of its own for the launch, and copied back if the kernel may have written to it.
class StagedSlices {
public:
    /// Queues the copies, and points `bound` at them. Throws ArgumentError, before it queues any,
    /// where a copy would hide that two arguments share memory.
    StagedSlices(const QueueState& queue, const Signature& signature,
                 std::span<const ArgumentView> arguments, std::span<plugin::Argument> bound);

    /// Call after the launch.
    void copy_back() const;

private:
    struct Staged {
        Staged(const BufferState& original)
            : slice(original), copy(*slice.device, slice.size, Purpose::scratch) {}

        const BufferState& slice;
        Allocation copy;
        bool written = false;
    };

    void transfer(const Staged& staged, bool back) const;

    const QueueState& queue_;
    std::list<Staged> staged_;
};

} // namespace kiln::detail
