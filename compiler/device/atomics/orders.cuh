// C11's memory orders and OpenCL's scopes, as fences around an operation that has no order.
#pragma once

#include "types/scalars.cuh"

enum Order : uint { relaxed = 0, acquire = 2, release = 3, acquire_release = 4, sequential = 5 };
enum Scope : uint { in_item, in_group, in_device, in_system, in_sub_group };

__device__ inline void fence(uint scope) {
    scope == in_system   ? __threadfence_system()
    : scope == in_device ? __threadfence()
                         : __threadfence_block();
}
