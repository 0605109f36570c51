#pragma once

#include "device/kernel_state.hpp"
#include "handles/access.hpp"
#include "launch/argument_errors.hpp"
#include "launch/number.hpp"
#include "memory/buffer_state.hpp"

namespace kiln::detail {

/// Whether a buffer of `element`s may be passed for a pointer to `pointee`: the same type, any type
/// for `void*`, or the scalars of a vector.
inline bool points_to(const Type& pointee, const Type& element) {
    return pointee == element || pointee.kind == TypeKind::none ||
           pointee.kind == TypeKind::unknown ||
           (pointee.kind == element.kind && pointee.width > 1 && element.width == 1);
}

/// Whether `bytes` of scalars for a pointer to three-lane vectors were packed three to a vector. On
/// a device each vector takes up four, so the kernel would read the wrong ones, and past their end.
inline bool is_packed_in_threes(const Type& pointee, const Type& element, std::size_t bytes) {
    if (pointee.width != 3 || element.width != 1 || element.size == 0) [[likely]] {
        return false;
    }
    const std::size_t count = bytes / element.size;
    return count % 3 == 0 && count % 4 != 0;
}

/// Throws ArgumentError unless the kernel is of that device, and takes that many arguments.
inline void check_call(const KernelState& kernel, const DeviceState& device,
                       std::size_t arguments) {
    if (&kernel.device != &device) [[unlikely]] {
        raise_wrong_device(kernel, device);
    }
    if (arguments != kernel.signature.parameters.size()) [[unlikely]] {
        raise_wrong_count(kernel.signature, arguments);
    }
}

/// Checks the arguments of one launch, and puts each in the form that a plugin takes. The common
/// kinds are inline because it is most of what a launch costs.
class ArgumentBinder {
public:
    /// The buffers are marked as used by `queue`. That is null for a launch that isn't queued yet.
    ArgumentBinder(const KernelState& kernel, const QueueState* queue)
        : kernel_(kernel), queue_(queue), parameters_(kernel.signature.parameters.data()),
          needs_detour_(kernel.is_in_checked_run) {}

    /// `bound` may point into `argument` or `slot` afterwards. Throws ArgumentError.
    [[gnu::always_inline]] void bind(std::size_t index, const ArgumentView& argument,
                                     ScalarSlot& slot, plugin::Argument& bound) {
        const Parameter& parameter = parameters_[index];
        const auto takes = [&](ParameterKind kind) {
            return parameter.kind == kind || parameter.kind == ParameterKind::unknown;
        };
        bound.struct_size = sizeof bound;
        bound.size = 0;
        bound.value = nullptr;
        bound.memory = nullptr;
        bool fits = false;
        if (argument.kind == ArgumentKind::buffer) {
            fits = takes(ParameterKind::buffer) && points_to(parameter.element, argument.type) &&
                   bind_buffer(index, argument, bound);
        } else if (argument.kind == ArgumentKind::value ||
                   argument.kind == ArgumentKind::long_double) {
            fits =
                takes(ParameterKind::value) && bind_value(parameter.element, argument, slot, bound);
        } else if (argument.kind == ArgumentKind::local) {
            fits = takes(ParameterKind::local) && points_to(parameter.element, argument.type) &&
                   bind_local(index, argument, bound);
        } else if (argument.kind == ArgumentKind::null) {
            fits = takes(ParameterKind::buffer);
            bound.kind = Kind::memory;
        } else if (argument.kind == ArgumentKind::image) {
            fits = takes(ParameterKind::image) && bind_image(index, argument, bound);
        } else if (argument.kind == ArgumentKind::sampler) {
            fits = takes(ParameterKind::sampler) && bind_sampler(index, argument, bound);
        }
        if (!fits) [[unlikely]] {
            raise_mismatch(kernel_.signature, index, argument);
        }
    }

    std::size_t local_bytes() const { return local_bytes_; }
    /// Whether this is a checked run, or a buffer was left null because its backend can't point at
    /// it; see StagedSlices.
    bool needs_detour() const { return needs_detour_; }

private:
    using Kind = plugin::Argument::Kind;

    static bool bind_value(const Type& wanted, const ArgumentView& argument, ScalarSlot& slot,
                           plugin::Argument& bound) {
        const bool passes_as_is =
            wanted.kind == TypeKind::unknown
                ? argument.type.size != 0 && (wanted.size == 0 || wanted.size == argument.type.size)
                : wanted == argument.type;
        bound.kind = Kind::value;
        bound.size = passes_as_is ? argument.type.size : wanted.size;
        bound.value = passes_as_is ? argument.data : &slot;
        return passes_as_is || (wanted.width == 1 && convert_number(argument, wanted.kind, slot));
    }

    bool bind_buffer(std::size_t index, const ArgumentView& argument, plugin::Argument& bound) {
        const BufferState* const buffer =
            Access::peek(*static_cast<const RawBuffer*>(argument.data));
        bound.kind = Kind::memory;
        if (buffer != nullptr) {
            // Alignments are powers of two.
            const bool aligned = (buffer->position & (parameters_[index].alignment - 1)) == 0;
            if (buffer->device != &kernel_.device || !aligned) [[unlikely]] {
                raise_unusable_buffer(kernel_, index, argument, *buffer);
            }
            refuse_packed_threes(index, argument, buffer->size);
            if (queue_ != nullptr) {
                buffer->allocation->use_on(*queue_);
            }
            bound.memory = buffer->argument;
            needs_detour_ = needs_detour_ || buffer->argument == nullptr;
        }
        return true;
    }

    bool bind_local(std::size_t index, const ArgumentView& argument, plugin::Argument& bound) {
        // OpenCL refuses a size of 0, so that becomes one element.
        const std::size_t count =
            std::max<std::size_t>(*static_cast<const std::size_t*>(argument.data), 1);
        bound.kind = Kind::local;
        if (__builtin_mul_overflow(count, argument.type.size, &bound.size) ||
            __builtin_add_overflow(local_bytes_, bound.size, &local_bytes_)) {
            local_bytes_ = SIZE_MAX;
        } else {
            refuse_packed_threes(index, argument, bound.size);
        }
        return true;
    }

    void refuse_packed_threes(std::size_t index, const ArgumentView& argument,
                              std::size_t bytes) const {
        if (is_packed_in_threes(parameters_[index].element, argument.type, bytes)) [[unlikely]] {
            raise_packed_threes(kernel_.signature, index, argument, bytes);
        }
    }

    bool bind_image(std::size_t index, const ArgumentView& argument, plugin::Argument& bound) const;
    bool bind_sampler(std::size_t index, const ArgumentView& argument,
                      plugin::Argument& bound) const;

    const KernelState& kernel_;
    const QueueState* queue_;
    const Parameter* parameters_;
    std::size_t local_bytes_ = 0;
    bool needs_detour_;
};

} // namespace kiln::detail
