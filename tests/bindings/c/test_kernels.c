#include "test_kernels.h"

const char* test_kernels(void) {
    static const char text[] = {
#include "kernels.cl.inc"
    };
    return text;
}
