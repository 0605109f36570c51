// Ends the launch with an error.
#pragma once

__device__ inline void builtin_trap() { __trap(); }
