#pragma once

// Declares the size of a kernel's work-groups. Through CUDA that would lift the limit on its
// registers, so it is left out where there is one; see `limit_registers`.
#if defined(KILN_CUDA_ARCH) && defined(KILN_MAX_REGISTERS)
#define IN_GROUPS_OF(items)
#else
#define IN_GROUPS_OF(items) __attribute__((reqd_work_group_size(items, 1, 1)))
#endif
