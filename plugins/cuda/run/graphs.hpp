#pragma once

#include "cuda/driver/context.hpp"

#include <kiln/plugin/graphs.hpp>

namespace kiln::cuda {

std::unique_ptr<plugin::Graphs> make_graphs(const Context& context);

} // namespace kiln::cuda
