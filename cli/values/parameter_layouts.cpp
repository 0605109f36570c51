#include "cli/values/parameter_layouts.hpp"

#include <fmt/core.h>

namespace kiln::cli {

ParameterLayouts::ParameterLayouts(Device device, const Options& options, BuildOptions build,
                                   Signature kernel)
    : device_(std::move(device)), files_(options.linked.begin(), options.linked.end()),
      build_(std::move(build)), kernel_(std::move(kernel)) {
    files_.emplace(files_.begin(), options.files.front());
}

LayoutPtr ParameterLayouts::of(std::size_t parameter) try {
    if (!read_) {
        read_.emplace(device_, files_, build_, kernel_);
    }
    return read_->of(parameter);
} catch (const UnknownLayout& cause) {
    throw UsageError(fmt::format("its fields are not known, so it only takes its bytes, as "
                                 "@FILE.npy of uint8: {}",
                                 cause.what()));
}

} // namespace kiln::cli
