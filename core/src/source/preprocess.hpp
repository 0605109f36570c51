#pragma once

#include "source/source_search.hpp"

#include <kiln/runtime.hpp>

namespace kiln::detail {

/// Runs Kiln's own preprocessor on OpenCL C, with no device's macros. See Runtime::preprocess.
Preprocessed preprocess(SearchPlaces places, const Source& source, const BuildOptions& options);

} // namespace kiln::detail
