// Kernels as they are written for a GPU, for the rows that compare CPU backends.

// The mean of a cell and its four neighbours, in a field with a margin of one cell.
kernel void stencil(global const float* in, global float* out, int width) {
    const int x = get_global_id(0) + 1;
    const int y = get_global_id(1) + 1;
    const int at = y * width + x;
    out[at] = 0.2f * (in[at] + in[at - 1] + in[at + 1] + in[at - width] + in[at + width]);
}

#define TILE 16

kernel void matmul(global const float* a, global const float* b, global float* c, int n) {
    local float of_a[TILE][TILE];
    local float of_b[TILE][TILE];
    const int x = get_local_id(0);
    const int y = get_local_id(1);
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        of_a[y][x] = a[row * n + start + x];
        of_b[y][x] = b[(start + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; ++k) {
            sum += of_a[y][k] * of_b[k][x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + column] = sum;
}

// The sum of each group's values.
kernel void reduce(global const float* values, global float* sums, local float* partial) {
    const size_t own = get_local_id(0);
    partial[own] = values[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t distance = get_local_size(0) / 2; distance > 0; distance /= 2) {
        if (own < distance) {
            partial[own] += partial[own + distance];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (own == 0) {
        sums[get_group_id(0)] = partial[0];
    }
}

kernel void nothing(global int* unused) {}
