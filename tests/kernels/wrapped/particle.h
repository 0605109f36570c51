// Read as OpenCL C and as CUDA C++.
#pragma once

#ifndef CHARGE
#define CHARGE int
#endif

#define CELLS (4 * 8)

enum Phase { SOLID, LIQUID = 5 };

typedef struct {
    float4 place;
    struct {
        short id;
        CHARGE charge;
    } core;
    enum Phase phase;
    float history[2][2];
} Particle;

// A float3 takes 16 bytes in OpenCL C, and 12 in CUDA C++.
typedef struct {
    float3 direction;
    float length;
} Ray;
