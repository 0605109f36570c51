#include "sound.hpp"

#include <sndfile.h>

#include <cmath>
#include <memory>
#include <numbers>
#include <numeric>
#include <stdexcept>

namespace samples {

Sound read_sound(const std::string& path) {
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(sf_open(path.c_str(), SFM_READ, &info),
                                                           sf_close);
    if (!file) {
        throw std::runtime_error("can't read '" + path + "': " + sf_strerror(nullptr));
    }
    Sound sound{.samples = {}, .rate = info.samplerate};
    constexpr sf_count_t block_frames = 4096;
    std::vector<float> block(static_cast<std::size_t>(block_frames * info.channels));
    while (const sf_count_t frames = sf_readf_float(file.get(), block.data(), block_frames)) {
        for (auto frame = block.begin(); frame != block.begin() + (frames * info.channels);
             frame += info.channels) {
            sound.samples.push_back(std::reduce(frame, frame + info.channels) /
                                    static_cast<float>(info.channels));
        }
    }
    if (sound.samples.empty()) {
        throw std::runtime_error("'" + path + "' has no samples");
    }
    return sound;
}

Sound make_chirp() {
    constexpr int rate = 48'000;
    constexpr double hertz_per_second = 5000;
    Sound sound{std::vector<float>(std::size_t{4} * rate), rate};
    for (std::size_t index = 0; index < sound.samples.size(); ++index) {
        const double time = static_cast<double>(index) / rate;
        sound.samples[index] =
            static_cast<float>(0.8 * std::sin(std::numbers::pi * hertz_per_second * time * time));
    }
    return sound;
}

} // namespace samples
