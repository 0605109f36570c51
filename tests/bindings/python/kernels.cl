typedef enum { SLOW, FAST } Speed;

typedef struct {
    float3 position;
    char tag;
    long id;
    struct {
        short low, high;
    } bounds[2];
    Speed speed;
} Particle;

typedef struct {
    float x, y;
} Point;

typedef union {
    int bits;
    float value;
} Word;

kernel void saxpy(float a, global const float* x, global float* y) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
}

kernel void scalars(global long* out, char c, uint u, ulong big, float f, float3 v, float2 z) {
    out[0] = c, out[1] = u, out[2] = big, out[3] = f, out[4] = v.x + v.y + v.z, out[5] = z.y;
}

kernel void ids(global int* out, int offset) {
    out[get_global_id(0) - get_global_offset(0)] =
        1000 * offset + 10 * get_global_id(0) + get_local_size(0);
}

kernel void cells(global int* out) {
    out[get_global_id(1) * get_global_size(0) + get_global_id(0)] = get_global_id(1);
}

kernel void reverse(global int* data, local int* tile) {
    tile[get_local_id(0)] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
}

kernel void is_null(global const float* x, global int* out) { *out = x == 0; }

kernel void lengths(global const float3* v, global float* out) {
    out[get_global_id(0)] = length(v[get_global_id(0)]);
}

kernel void imaginary(global const float2* z, global float* out) {
    out[get_global_id(0)] = z[get_global_id(0)].y;
}

kernel void advance(global Particle* all, Particle by) {
    global Particle* p = all + get_global_id(0);
    p->position += by.position;
    p->id += by.id + p->tag + p->bounds[1].high + p->speed;
}

kernel void heights(global const Point* points, global float* out) {
    out[get_global_id(0)] = points[get_global_id(0)].y;
}

kernel void negate(global Word* words) { words[get_global_id(0)].bits ^= 1u << 31; }

kernel void sample(read_only image2d_t image, sampler_t sampler, global float4* out) {
    *out = read_imagef(image, sampler, (int2)(2, 1));
}

kernel void many(global int* out, int a, int b, int c, int d, int e, int f, int g, int h, int i,
                 int j, int k, int l, int m, int n, int o, int p, int q) {
    *out = a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p - q;
}

// Takes long enough for other work to overtake it, if nothing orders the two.
kernel void slow_add(global float* y, float step, int turns) {
    volatile float sum = y[get_global_id(0)];
    for (int turn = 0; turn < turns; ++turn) {
        sum = (sum + 1.0f) - 1.0f;
    }
    y[get_global_id(0)] = sum + step;
}
