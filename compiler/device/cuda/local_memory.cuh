// A kernel's `local` arguments.
#pragma once

// The local arguments of a kernel lie in this, at offsets that the host passes.
extern __shared__ __align__(128) char local_memory[];
