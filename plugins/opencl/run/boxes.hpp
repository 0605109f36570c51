// Every transfer, of buffers and of images, as the one clEnqueue... call that fits it.
#pragma once

#include "opencl/driver/context.hpp"

#include <kiln/plugin/boxes.hpp>

namespace kiln::opencl {

enum class Blocking : bool { no, yes };

/// The box keeps to the rules of plugin::Boxes. Throws a Failure.
void enqueue_box(const Context& context, CommandQueue& queue, const plugin::BoxCopy& box,
                 Blocking blocking);

std::unique_ptr<plugin::Boxes> make_boxes(const Context& context);

} // namespace kiln::opencl
