kernel void saxpy(float a, global const float* x, global float* y) {
    const size_t i = get_global_id(0);
    y[i] += a * x[i];
}

// Counts the visits to each place of a grid, and gives the shape of the groups.
kernel void visit(global uint* visits, global uint* group) {
    const size_t x = get_global_id(0);
    const size_t y = get_global_id(1);
    const size_t z = get_global_id(2);
    atomic_inc(&visits[x + get_global_size(0) * (y + get_global_size(1) * z)]);
    if (x + y + z == 0) {
        for (int axis = 0; axis < 3; ++axis) {
            group[axis] = get_local_size(axis);
        }
    }
}

// Takes a while, and leaves a number that shows it ran to the end.
kernel void slow(global uint* value, uint steps) {
    uint state = *value;
    for (uint step = 0; step < steps; ++step) {
        state = state * 1664525u + 1013904223u + (state >> 31);
    }
    *value = state;
}

kernel void nothing(void) {}
