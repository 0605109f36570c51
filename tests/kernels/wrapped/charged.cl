#include "particle.h"

kernel void charge(global Particle* particles) { particles->core.charge = 0.5f; }
