#include "particle.h"

typedef struct {
    int step;
} Settings;

#define HALF_CELLS (CELLS / 2u)
#define LOWEST (-9223372036854775807L - 1)
#define ALL_BITS 0xffffffffffffffffUL
#define TENTH 0.1f
#define RAND_MAX 1.5
#define FAR (-INFINITY)
#define SMALL ((uchar)300)
#define UP ((float3)(0, 1, 2))
#define BYTES sizeof(Particle)
#define NEXT_PHASE (LIQUID + 1)
#define TITLE "a \"b\"\\\n?\?/" "\0\xff"
#define template 7
#define weigh_ 8
#define GONE 1
#undef GONE

// None of these is a constant.
#define ID get_global_id(0)
#define SIZES 1, 2
#define HERE __LINE__
#define TWICE(x) (2 * (x))
#define WRONG TWICE(1, 2)
#define OPEN TWICE(

kernel void weigh(global const Particle* particles, Settings settings, global float* out) {
    out[ID] = particles[ID].place.x * particles[ID].core.charge + settings.step;
}
