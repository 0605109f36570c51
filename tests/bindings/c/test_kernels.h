#ifndef TEST_KERNELS_H
#define TEST_KERNELS_H

/// The text of ../kernels.cl.
const char* test_kernels(void);

#endif
