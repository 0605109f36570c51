using real = float;
struct Item {
    char tag;
    double weight;
    short counts[3];
};

__global__ void scalars(double* out, char c, unsigned char uc, short s, int i, unsigned u,
                        long long l, unsigned long long ul, real f, double d) {
    const double all[] = {double(c), double(uc), double(s), double(i), double(u),
                          double(l), double(ul), f,         d};
    for (int index = 0; index < 9; ++index) {
        out[index] = all[index];
    }
}

extern "C" __global__ void aggregates(double* out, char pad, float4 v, Item item,
                                      const Item* items) {
    *out = pad + v.x + 10 * v.w + item.tag + item.weight + item.counts[2] + items[1].weight;
}

__global__ void pointers(int* out, const float4* __restrict__ vectors, const void* anything) {
    *out = (vectors == nullptr ? -1 : int(vectors[0].w)) * (anything == nullptr ? 100 : 1);
}
