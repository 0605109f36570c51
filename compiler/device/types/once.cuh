// Work that the first work-item of all launches does, while the others wait.
#pragma once

struct Once {
    enum { fresh, started, done };
    int state;

    template <class Work> __device__ void run(Work work) {
        if (*(volatile int*)&state == fresh &&
            atomicCAS(&state, int(fresh), int(started)) == fresh) {
            work();
            __threadfence();
            atomicExch(&state, int(done));
        }
        while (*(volatile int*)&state != done) {
        }
        __threadfence();
    }
};
