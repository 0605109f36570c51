// Defines the function SMALL_NAME: the DFT, in place, of SMALL elements that are `stride` apart.
// SMALL is 2, 4 or odd. fft_stage.h includes this for each of the two factors of its RADIX.
INLINE void SMALL_NAME(Complex* values, uint stride) {
    const Complex first = values[0];
#if SMALL == 2
    values[0] = first + values[stride];
    values[stride] = first - values[stride];
#elif SMALL == 4
    const Complex even_sum = first + values[2 * stride];
    const Complex even_difference = first - values[2 * stride];
    const Complex odd_sum = values[stride] + values[3 * stride];
    const Complex odd_difference = times_minus_i(values[stride] - values[3 * stride]);
    values[0] = even_sum + odd_sum;
    values[stride] = even_difference + odd_difference;
    values[2 * stride] = even_sum - odd_sum;
    values[3 * stride] = even_difference - odd_difference;
#elif SMALL > 1
    // Elements j and SMALL - j meet conjugate roots, and so do frequencies f and SMALL - f.
    Complex sums[SMALL / 2 + 1];
    Complex differences[SMALL / 2 + 1];
#pragma unroll
    for (uint j = 1; j <= SMALL / 2; ++j) {
        sums[j] = values[j * stride] + values[(SMALL - j) * stride];
        differences[j] = times_minus_i(values[j * stride] - values[(SMALL - j) * stride]);
        values[0] += sums[j];
    }
#pragma unroll
    for (uint f = 1; f <= SMALL / 2; ++f) {
        const Complex first_root = OWN(root_)(f * (RADIX / SMALL));
        Complex even = first + first_root.x * sums[1];
        Complex odd = first_root.y * differences[1];
#pragma unroll
        for (uint j = 2; j <= SMALL / 2; ++j) {
            const Complex root = OWN(root_)(j * f % SMALL * (RADIX / SMALL));
            even += root.x * sums[j];
            odd += root.y * differences[j];
        }
        values[f * stride] = even - odd;
        values[(SMALL - f) * stride] = even + odd;
    }
#endif
}

#undef SMALL
#undef SMALL_NAME
