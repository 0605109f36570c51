// The attribute `cleanup`.
#pragma once

template <class Call> struct Cleanup {
    Call call;

    __device__ Cleanup(Call given) : call(given) {}
    __device__ ~Cleanup() { call(); }
};
