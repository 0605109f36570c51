#include "launch/staged_slices.hpp"

#include "device/kernel_state.hpp"
#include "handles/access.hpp"
#include "launch/argument_errors.hpp"

#include <algorithm>

namespace kiln::detail {
namespace {

bool same_bytes(const BufferState& a, const BufferState& b) {
    return a.allocation == b.allocation && a.offset == b.offset && a.size == b.size;
}

void refuse_hidden_overlap(const Signature& signature, std::span<const ArgumentView> arguments,
                           std::size_t index, const BufferState& slice) {
    for (std::size_t other = 0; other < arguments.size(); ++other) {
        const BufferState* const buffer = buffer_of(arguments[other]);
        const bool only_read =
            signature.parameters[index].read_only && signature.parameters[other].read_only;
        if (buffer != nullptr && buffer->overlaps(slice) && !same_bytes(*buffer, slice) &&
            !only_read) {
            raise_mismatch(
                signature, index, arguments[index],
                fmt::format(", a slice at byte {} that overlaps {}. On this device such a "
                            "slice must start at a multiple of {} bytes",
                            slice.offset, describe_parameter(signature, other),
                            slice.device->info().limits.slice_alignment));
        }
    }
}

} // namespace

StagedSlices::StagedSlices(const QueueState& queue, const Signature& signature,
                           std::span<const ArgumentView> arguments,
                           std::span<plugin::Argument> bound)
    : queue_(queue) {
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const BufferState* const slice = buffer_of(arguments[index]);
        if (slice == nullptr || slice->argument != nullptr) {
            continue;
        }
        refuse_hidden_overlap(signature, arguments, index, *slice);
        const auto twin = std::ranges::find_if(
            staged_, [&](const Staged& staged) { return same_bytes(staged.slice, *slice); });
        Staged& staged = twin != staged_.end() ? *twin : staged_.emplace_back(*slice);
        staged.written = staged.written || !signature.parameters[index].read_only;
        bound[index].memory = &staged.copy.use_on(queue);
    }
    for (const Staged& staged : staged_) {
        transfer(staged, /*back=*/false);
    }
}

void StagedSlices::copy_back() const {
    for (const Staged& staged : staged_) {
        if (staged.written) {
            transfer(staged, /*back=*/true);
        }
    }
}

void StagedSlices::transfer(const Staged& staged, bool back) const {
    const std::size_t size = staged.slice.size;
    plugin::Transfer bytes{.row_size = size, .from_pitch = size, .to_pitch = size};
    (back ? bytes.to_offset : bytes.from_offset) = staged.slice.offset;
    plugin::Memory& original = staged.slice.allocation->memory();
    plugin::Memory& copy = staged.copy.memory();
    queue_.submit("copy", size, [&](plugin::Queue& own) {
        return own.copy(back ? copy : original, back ? original : copy, bytes);
    });
}

} // namespace kiln::detail
