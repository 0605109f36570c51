typedef float real;
typedef struct {
    char tag;
    double weight;
    short counts[3];
} Item;

kernel void scalars(global double* out, char c, uchar uc, short s, int i, uint u, long l, ulong ul,
                    real f, double d) {
    const double all[] = {c, uc, s, i, u, l, ul, f, d};
    for (int index = 0; index < 9; ++index) {
        out[index] = all[index];
    }
}

kernel void aggregates(global double* out, char pad, float4 v, Item item,
                       global const Item* items) {
    *out = pad + v.x + 10 * v.w + item.tag + item.weight + item.counts[2] + items[1].weight;
}

kernel void pointers(global int* out, global const float4* vectors, global const void* anything) {
    *out = (vectors == 0 ? -1 : (int)vectors[0].w) * (anything == 0 ? 100 : 1);
}
