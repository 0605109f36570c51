#include "launch/argument_binder.hpp"

#include "memory/image_state.hpp"

namespace kiln::detail {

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
    const Parameter& wanted = parameters_[index];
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
