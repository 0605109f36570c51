// c = a b with one element for each item, where groups are too small for the tiles of matmul.cl.
kernel void matmul(global const T* a, global const T* b, global T* c, uint m, uint n, uint k) {
    const ulong column = get_global_id(0);
    const ulong row = get_global_id(1);
    T sum = 0;
    for (ulong depth = 0; depth < k; ++depth) {
        sum += a[row * k + depth] * b[depth * n + column];
    }
    c[row * n + column] = sum;
}
