#pragma once

#include "cli/values/array.hpp"

#include <kiln/queue.hpp>

namespace kiln::cli {

/// Takes "[FORMAT:]@FILE.npy" or "[FORMAT:]zeros:X,Y[,Z]", where a format is such as rgba-unorm8.
/// `host_layout` gets the image's type and shape as an array. Both functions throw UsageError.
Image make_image(const Queue& queue, const Parameter& parameter, std::string_view text,
                 Array& host_layout);

/// Takes words such as "linear,repeat,normalized".
Sampler parse_sampler(std::string_view text);

} // namespace kiln::cli
