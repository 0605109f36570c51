// The kernels that the tests of C and of Fortran launch.
kernel void saxpy(float a, global const float* x, global float* y) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
}

kernel void scalars(global long* out, char a, uint b, long c, ulong d, float e, int2 f,
                    global const int* none) {
    out[0] = a;
    out[1] = b;
    out[2] = c;
    out[3] = d;
    out[4] = 4 * e;
    out[5] = 10 * f.x + f.y;
    out[6] = none == 0;
}

kernel void many(global int* out, int a, int b, int c, int d, int e, int f, int g, int h, int i,
                 int j, int k, int l, global const int* last) {
    *out = a + b + c + d + e + f + g + h + i + j + k + 100 * l + *last;
}

typedef struct {
    float mass;
    int id;
    float place[2];
} Body;

kernel void drift(global Body* bodies, Body by) {
    global Body* body = bodies + get_global_id(0);
    body->mass += by.mass;
    body->id += by.id;
    body->place[1] += by.place[1];
}

kernel void turn(global float2* numbers, float2 by) {
    const float2 z = numbers[get_global_id(0)];
    numbers[get_global_id(0)] = (float2)(z.x * by.x - z.y * by.y, z.x * by.y + z.y * by.x);
}

kernel void reverse_groups(global int* values, local int* stage) {
    stage[get_local_id(0)] = values[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    values[get_global_id(0)] = stage[get_local_size(0) - 1 - get_local_id(0)];
}

kernel void places(global int* out) {
    const size_t x = get_global_id(0), y = get_global_id(1);
    out[(y - get_global_offset(1)) * get_global_size(0) + x - get_global_offset(0)] =
        100 * get_local_size(0) + 10 * y + x;
}

kernel void count(global int* total) { atomic_inc(total); }

#ifdef __IMAGE_SUPPORT__
kernel void sample(read_only image2d_t image, sampler_t sampler, float x, global float* out) {
    *out = read_imagef(image, sampler, (float2)(x, 0.25f)).x;
}
#endif
