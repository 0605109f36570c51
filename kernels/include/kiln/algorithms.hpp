#pragma once

#include <kiln/algorithms/fft.hpp>
#include <kiln/algorithms/fold.hpp>
#include <kiln/algorithms/matrix.hpp>
#include <kiln/algorithms/random.hpp>
#include <kiln/algorithms/transform.hpp>
#include <kiln/algorithms/tuner.hpp>
#include <kiln/kiln.hpp>
