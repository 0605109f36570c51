// The product of two square matrices, through tiles in local memory.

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
