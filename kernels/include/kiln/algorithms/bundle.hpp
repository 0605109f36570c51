#pragma once

#include <kiln/bundle.hpp>

#include <functional>

namespace kiln::algorithms {

/// Compiles the library's kernels ahead of time, so that a program needs no compiler for them. It
/// calls `work`, and bundles what each algorithm or plan that this thread uses meanwhile would need
/// on each of the `targets`. `work` may run on any device, and on little data: only `fft`, `matmul`
/// and `transpose` have kernels that depend on the shape.
///
/// Throws what `work` and `Bundle::compile` throw, and ArgumentError if `work` uses no algorithm.
Bundle bundle(const std::vector<Target>& targets, const std::function<void()>& work);

} // namespace kiln::algorithms
