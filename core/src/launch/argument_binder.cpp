#include "launch/argument_binder.hpp"

#include "memory/image_state.hpp"

#include <kiln/detail/overflow.hpp>

namespace kiln::detail {
namespace {

/// Whether `bytes` of scalars for a pointer to three-lane vectors were packed three to a vector. On
/// a device each vector takes up four, so the kernel would read the wrong ones, and past their end.
bool is_packed_in_threes(const Type& pointee, const Type& element, std::size_t bytes) {
    if (pointee.width != 3 || element.width != 1 || element.size == 0) [[likely]] {
        return false;
    }
    const std::size_t count = bytes / element.size;
    return count % 3 == 0 && count % 4 != 0;
}

bool bind_value(const Type& wanted, const ArgumentView& argument, ScalarSlot& slot,
                plugin::Argument& bound) {
    const bool passes_as_is =
        wanted.kind == TypeKind::unknown
            ? argument.type.size != 0 && (wanted.size == 0 || wanted.size == argument.type.size)
            : wanted == argument.type;
    bound.kind = plugin::Argument::Kind::value;
    bound.size = passes_as_is ? argument.type.size : wanted.size;
    bound.value = passes_as_is ? argument.data : &slot;
    return passes_as_is || (wanted.width == 1 && convert_number(argument, wanted.kind, slot));
}

} // namespace

void ArgumentBinder::bind_any(std::size_t index, const ArgumentView& argument, ScalarSlot& slot,
                              plugin::Argument& bound) {
    const Parameter& parameter = parameter_at(index);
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
    } else if (argument.kind == ArgumentKind::value || argument.kind == ArgumentKind::long_double) {
        fits = takes(ParameterKind::value) && bind_value(parameter.element, argument, slot, bound);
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

bool ArgumentBinder::bind_buffer(std::size_t index, const ArgumentView& argument,
                                 plugin::Argument& bound) {
    const BufferState* const buffer = Access::peek(*static_cast<const RawBuffer*>(argument.data));
    bound.kind = Kind::memory;
    if (buffer != nullptr) {
        // Alignments are powers of two.
        const bool aligned = (buffer->position & (parameter_at(index).alignment - 1)) == 0;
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

bool ArgumentBinder::bind_local(std::size_t index, const ArgumentView& argument,
                                plugin::Argument& bound) {
    // OpenCL refuses a size of 0, so that becomes one element.
    const std::size_t count =
        std::max<std::size_t>(*static_cast<const std::size_t*>(argument.data), 1);
    bound.kind = Kind::local;
    if (product_overflows(count, argument.type.size, bound.size) ||
        sum_overflows(local_bytes_, bound.size, local_bytes_)) {
        local_bytes_ = SIZE_MAX;
    } else {
        refuse_packed_threes(index, argument, bound.size);
    }
    return true;
}

void ArgumentBinder::refuse_packed_threes(std::size_t index, const ArgumentView& argument,
                                          std::size_t bytes) const {
    if (is_packed_in_threes(parameter_at(index).element, argument.type, bytes)) [[unlikely]] {
        raise_packed_threes(kernel_.signature, index, argument, bytes);
    }
}

bool ArgumentBinder::bind_image(std::size_t index, const ArgumentView& argument,
                                plugin::Argument& bound) const {
    const ImageState* const image = Access::peek(*static_cast<const Image*>(argument.data));
    if (image == nullptr) {
        return false;
    }
    if (&image->device() != &kernel_.device) {
        raise_other_device(kernel_, index, argument, image->device());
    }
    bound.kind = Kind::image;
    bound.value = image->image.get();
    if (image->buffer && queue_ != nullptr) {
        state_of(image->buffer).allocation->use_on(*queue_);
    }
    const Parameter& wanted = parameter_at(index);
    const ImageKind kind = image->record.kind;
    const bool is_plain = kind == ImageKind::image2d || kind == ImageKind::image3d;
    return wanted.element.kind == TypeKind::unknown ||
           (is_plain ? wanted.element.width == image->record.dimensions
                     : wanted.type.ends_with(to_string(kind)));
}

bool ArgumentBinder::bind_sampler(std::size_t index, const ArgumentView& argument,
                                  plugin::Argument& bound) const {
    const Sampler& sampler = *static_cast<const Sampler*>(argument.data);
    if (sampler.addressing >= Addressing::repeat && !sampler.normalized) {
        raise_mismatch(kernel_.signature, index, argument,
                       " that repeats, which needs normalised coordinates");
    }
    bound.kind = Kind::sampler;
    bound.value = &sampler;
    return sampler.addressing <= Addressing::mirrored_repeat && sampler.filter <= Filter::linear;
}

} // namespace kiln::detail
