// Needs REAL, which is float or double, and SAMPLES, the samples per pixel along each axis.

// A continuous count of the steps until the orbit of c escapes; negative if it doesn't.
static float escape_time(REAL cx, REAL cy, int iterations) {
    REAL x = 0;
    REAL y = 0;
    for (int step = 0; step < iterations; ++step) {
        const REAL next_x = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next_x;
        const REAL norm = x * x + y * y;
        if (norm > 65536) {
            return max(step + 5 - log2(log2((float)norm)), 0.0f);
        }
    }
    return -1;
}

// One colour channel for an escape time. With three phases, the colours cycle from deep blue
// through white to amber.
static float channel(float time, float phase) {
    const float glow = 0.5f + 0.5f * cos(2.2f * log2(time + 1) + phase);
    return time < 0 ? 0 : glow * min(time / 24, 1.0f);
}

// The image's centre shows (centre_x, centre_y), and a pixel is `pixel_size` wide.
kernel void mandelbrot(global uchar4* pixels, int width, int height, REAL centre_x, REAL centre_y,
                       REAL pixel_size, int iterations) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (column >= width || row >= height) {
        return;
    }
    float3 sum = 0;
    for (int sample = 0; sample < SAMPLES * SAMPLES; ++sample) {
        const REAL right = column + (sample % SAMPLES + (REAL)0.5f) / SAMPLES - width / (REAL)2;
        const REAL down = row + (sample / SAMPLES + (REAL)0.5f) / SAMPLES - height / (REAL)2;
        const float time =
            escape_time(centre_x + right * pixel_size, centre_y - down * pixel_size, iterations);
        sum += (float3)(channel(time, 0.0f), channel(time, 0.6f), channel(time, 1.3f));
    }
    const float3 colour = sum * (255.0f / (SAMPLES * SAMPLES)) + 0.5f;
    pixels[(size_t)row * width + column] = (uchar4)(convert_uchar3(colour), 255);
}
