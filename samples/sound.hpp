#pragma once

#include <string>
#include <vector>

namespace samples {

struct Sound {
    /// One channel, from -1 to 1.
    std::vector<float> samples;
    /// Samples per second.
    int rate = 0;
};

/// Reads a WAV file, and averages its channels. Throws std::runtime_error.
Sound read_sound(const std::string& path);

/// Four seconds of a tone that rises steadily from 0 to 20 kHz.
Sound make_chirp();

} // namespace samples
