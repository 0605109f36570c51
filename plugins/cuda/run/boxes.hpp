#pragma once

#include "cuda/driver/context.hpp"

#include <kiln/plugin/boxes.hpp>

namespace kiln::cuda {

/// Does what plugin::Boxes::copy says.
plugin::Status copy_box(const Context& context, plugin::Queue& queue, const plugin::BoxCopy& box);

std::unique_ptr<plugin::Boxes> make_boxes(const Context& context);

} // namespace kiln::cuda
