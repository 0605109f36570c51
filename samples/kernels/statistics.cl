// Sums up particles: each group leaves one Summary, and the host adds those.
#include <kiln/warp.h>

typedef struct {
    float3 velocity;
    float mass;
} Particle;

typedef enum { MOMENTUM, ENERGY } Quantity;

typedef struct {
    float sum;
    float largest;
} Summary;

float measure(Particle particle, Quantity quantity) {
    const float speed = length(particle.velocity);
    return particle.mass * (quantity == MOMENTUM ? speed : speed * speed / 2);
}

// `scratch` has one element for each item of the group.
kernel void summarize(global const Particle* particles, ulong count, Quantity quantity,
                      local Summary* scratch, global Summary* summaries) {
    Summary own = {0, 0};
    for (ulong index = get_global_id(0); index < count; index += get_global_size(0)) {
        const float value = measure(particles[index], quantity);
        own.sum += value;
        own.largest = fmax(own.largest, value);
    }
    for (uint distance = KILN_WARP_SIZE / 2; distance > 0; distance /= 2) {
        own.sum += as_float(kiln_shuffle_down(as_uint(own.sum), distance));
        own.largest =
            fmax(own.largest, as_float(kiln_shuffle_down(as_uint(own.largest), distance)));
    }

    scratch[get_local_id(0)] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        for (uint first = KILN_WARP_SIZE; first < get_local_size(0); first += KILN_WARP_SIZE) {
            own.sum += scratch[first].sum;
            own.largest = fmax(own.largest, scratch[first].largest);
        }
        summaries[get_group_id(0)] = own;
    }
}
