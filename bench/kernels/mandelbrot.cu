// The same picture as mandelbrot.cl, in CUDA C++.

static __device__ float escape_time(REAL cx, REAL cy, int iterations) {
    REAL x = 0;
    REAL y = 0;
    for (int step = 0; step < iterations; ++step) {
        const REAL next_x = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next_x;
        const REAL norm = x * x + y * y;
        if (norm > 65536) {
            return fmaxf(step + 5 - log2f(log2f(float(norm))), 0.0f);
        }
    }
    return -1;
}

static __device__ float channel(float time, float phase) {
    const float glow = 0.5f + 0.5f * cosf(2.2f * log2f(time + 1) + phase);
    return time < 0 ? 0 : glow * fminf(time / 24, 1.0f);
}

extern "C" __global__ void mandelbrot(uchar4* pixels, int width, int height, REAL centre_x,
                                      REAL centre_y, REAL pixel_size, int iterations) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= width || row >= height) {
        return;
    }
    float3 sum{};
    for (int sample = 0; sample < SAMPLES * SAMPLES; ++sample) {
        const REAL right = column + (sample % SAMPLES + REAL(0.5f)) / SAMPLES - width / REAL(2);
        const REAL down = row + (sample / SAMPLES + REAL(0.5f)) / SAMPLES - height / REAL(2);
        const float time =
            escape_time(centre_x + right * pixel_size, centre_y - down * pixel_size, iterations);
        sum.x += channel(time, 0.0f);
        sum.y += channel(time, 0.6f);
        sum.z += channel(time, 1.3f);
    }
    const float scale = 255.0f / (SAMPLES * SAMPLES);
    pixels[size_t(row) * width + column] =
        make_uchar4(sum.x * scale + 0.5f, sum.y * scale + 0.5f, sum.z * scale + 0.5f, 255);
}
