#include "particle.h"

typedef struct {
    float step;
} Settings;
typedef Particle Body;

kernel void move(global Particle* particles, Settings settings) {
    particles[get_global_id(0)].place.x += settings.step;
}

kernel void stage(global float* out, global const float* optional, local float* scratch, float scale, int2 pair) {
    *scratch = optional ? *optional : -1;
    *out = *scratch * scale + pair.y;
}
