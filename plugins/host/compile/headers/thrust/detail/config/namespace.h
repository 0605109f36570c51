// Stands in for the CUDA toolkit's header of this name. CuPy's complex numbers take their namespace
// from it, and nothing else of Thrust.
#pragma once

#define THRUST_NS_QUALIFIER ::thrust
#define THRUST_NAMESPACE_BEGIN namespace thrust {
#define THRUST_NAMESPACE_END }
