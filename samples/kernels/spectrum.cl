// The steps of a spectrogram before and after its Fourier transforms.

// Cuts a frame of `size` samples for each column of the picture. The frames are spread evenly over
// the sound, and each is multiplied by a Hann window.
kernel void cut_frames(global const float* samples, long count, int size, int columns,
                       global float2* frames) {
    const int place = get_global_id(0);
    const long column = get_global_id(1);
    const long at = (2 * column + 1) * count / (2 * columns) - size / 2 + place;
    const float window = 0.5f - 0.5f * cospi(2.0f * place / size);
    frames[column * size + place] = (float2)(at >= 0 && at < count ? samples[at] * window : 0, 0);
}

// High frequencies are at the top. A sine at full scale is white, and `range` decibels less is
// black.
kernel void paint(global const float2* spectra, int size, int columns, float range,
                  global uchar4* pixels) {
    const long column = get_global_id(0);
    const int row = get_global_id(1);
    const float amplitude = length(spectra[column * size + size / 2 - 1 - row]) * 4 / size;
    const float level = clamp(1 + 20 * log10(amplitude + 1e-20f) / range, 0.0f, 1.0f);
    const float3 colour = clamp(3 * level - (float3)(0.3f, 1.2f, 2), 0.0f, 1.0f) +
                          (float3)(0, 0, 0.5f * sinpi(fmin(2 * level, 1)));
    pixels[(long)row * columns + column] = (uchar4)(convert_uchar3_sat_rte(colour * 255), 255);
}
