// The kernel library: reductions, scans, transforms, random numbers, FFTs, matrices and the tuner.
// Link kiln::algorithms.
//
// A function queues its work and returns, unless it gives a result to the host. Kernels are built
// when first used. Computing with doubles on a device that has none throws DeviceError.
#pragma once

#include <kiln/algorithms/fft.hpp>
#include <kiln/algorithms/fold.hpp>
#include <kiln/algorithms/matrix.hpp>
#include <kiln/algorithms/random.hpp>
#include <kiln/algorithms/transform.hpp>
#include <kiln/algorithms/tuner.hpp>
#include <kiln/kiln.hpp>
