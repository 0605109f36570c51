// What <kiln/cuda.hpp> calls to exchange handles with the application's own CUDA code.
#pragma once

#include "cuda/driver/context.hpp"

#include <kiln/plugin/foreign_streams.hpp>

namespace kiln::cuda {

/// `context` is the device's own member, which is null until the device is opened.
std::unique_ptr<plugin::NativeHandles> make_native_handles(CUdevice device,
                                                           const std::unique_ptr<Context>& context);
std::unique_ptr<plugin::ForeignStreams>
make_foreign_streams(const std::unique_ptr<Context>& context);

} // namespace kiln::cuda
