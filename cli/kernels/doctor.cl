kernel void square(global int* values) { values[get_global_id(0)] *= values[get_global_id(0)]; }
