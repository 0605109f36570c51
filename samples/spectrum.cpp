// Draws the spectrogram of a sound. It shows the library's FFT between two of the program's own
// kernels, with the data staying on the device.
#include "command_line.hpp"
#include "png.hpp"
#include "sound.hpp"
#include "spectrum.cl.hpp"

#include <kiln/algorithms/fft.hpp>

#include <fmt/core.h>

namespace {

struct Spectrogram {
    std::string input;
    std::string output = "spectrum.png";
    int columns = 1200;
    int size = 1024;
    int decibels = 90;
};

void draw(const kiln::Device& device, const Spectrogram& wanted) {
    const samples::Sound sound =
        wanted.input.empty() ? samples::make_chirp() : samples::read_sound(wanted.input);
    const int size = wanted.size;
    const int columns = wanted.columns;
    const int rows = size / 2;

    const kiln::Queue queue = device.queue();
    const Spectrum kernels(device);
    const auto frames = queue.allocate<std::complex<float>>(static_cast<std::size_t>(size) *
                                                            static_cast<std::size_t>(columns));
    const auto pairs = frames.as<kiln::Vec<float, 2>>();
    const auto pixels = queue.allocate<samples::Pixel>(static_cast<std::size_t>(rows) *
                                                       static_cast<std::size_t>(columns));

    kernels.cut_frames(queue, {.global = {size, columns}}, queue.upload(sound.samples),
                       sound.samples.size(), size, columns, pairs);
    kiln::algorithms::fft(queue, frames, frames, size);
    kernels.paint(queue, {.global = {columns, rows}}, pairs, size, columns, wanted.decibels,
                  pixels);

    samples::write_png(wanted.output, queue.download(pixels), columns, rows);
    fmt::print("{}: {:.2f} s from left to right, and 0 to {} Hz upwards, on {}\n", wanted.output,
               static_cast<double>(sound.samples.size()) / sound.rate, sound.rate / 2,
               device.selector());
}

} // namespace

int main(int argc, char** argv) {
    Spectrogram wanted;
    samples::CommandLine line("kiln-spectrum",
                              "Draws the spectrogram of a WAV file, or of a chirp.");
    line.app.add_option("FILE", wanted.input, "A WAV file; left out, a chirp is made");
    line.app.add_option("-o,--output", wanted.output, "The PNG file to write");
    line.app.add_option("--width", wanted.columns, "In pixels, with one transform each")
        ->check(CLI::Range(1, 32768));
    line.app
        .add_option("--size", wanted.size,
                    "The samples in one transform, and twice the picture's height")
        ->check(CLI::Range(2, 65536));
    line.app.add_option("--range", wanted.decibels, "The decibels from white to black")
        ->check(CLI::Range(1, 300));
    return line.run(argc, argv, [&] { draw(kiln::Runtime(line.config()).device(), wanted); });
}
