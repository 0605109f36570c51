#include "particle.h"

#include <cuda_fp16.h>

#define T float
#define LETTER 'k'
#define DRAG (0.25f * CELLS)
#define LANE (threadIdx.x % 32)
#define UNKNOWN (somewhere + 1)
#define MOTTO R"(a "b")"

namespace sim {

constexpr unsigned rounds = 3 * 1'000;
enum class Mode : unsigned char { add, scale = 200 };

template <class Value, int Count> struct Row {
    Value values[Count];
};

struct Base {
    char tag;
};

#pragma pack(push, 1)
struct Tight {
    char first;
    double second;
};
#pragma pack(pop)

struct __align__(32) Forces : Base {
    float3 pull;
    double4 wide;
    Row<short, 3> row;
    Tight tight;
    union {
        unsigned bits;
        float real;
    };
    __half small;
    Mode mode;
    bool on;
    static constexpr int size = 9;

    __device__ T total() const { return pull.z + wide.w + row.values[2] + tight.second + real; }
};

struct Flags {
    unsigned low : 3;
    unsigned rest;
};

__global__ void push(Particle* particles, Forces forces, Mode mode) {
    Particle& own = particles[threadIdx.x];
    own.place.y = forces.tag + forces.total() + __half2float(forces.small) + forces.on;
    own.core.charge = int(mode) + int(forces.mode);
}

template <class Value, int Factor> __global__ void scale(Value* values) {
    values[threadIdx.x] *= Factor;
}

} // namespace sim

extern "C" __global__ void spread(const float3* points, float4 weights, float* out) {
    *out = points[1].x * weights.w;
}

__global__ void melt(Phase* phases) { phases[threadIdx.x] = LIQUID; }

__global__ void mark(int* out) { *out = 1; }
__global__ void mark(float* out, const sim::Flags* flags) { *out = flags ? 0 : 2; }
