int twice(int x);

kernel void k(global int* out) { *out = twice(GIVEN) + 1; }
