#include "bench.hpp"

#include <algorithm>
#include <fstream>

namespace bench {
namespace {

double median(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

} // namespace

Measurement compare(std::string unit, std::string baseline_name, int rounds,
                    const std::function<double()>& kiln, const std::function<double()>& baseline) {
    kiln();
    baseline();
    std::vector<double> own;
    std::vector<double> other;
    for (int round = 0; round < rounds; ++round) {
        if (round % 2 == 0) {
            own.push_back(kiln());
            other.push_back(baseline());
        } else {
            other.push_back(baseline());
            own.push_back(kiln());
        }
    }
    return {std::move(unit), std::move(baseline_name), median(own), median(other)};
}

std::filesystem::path product_file(const std::string& name) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / name;
}

std::string kiln_extension(const Setup& setup, bool translated) {
    if (translated && setup.raw->extension() == ".cl") {
        throw Skipped("only the CUDA backend translates");
    }
    return translated ? ".cl" : setup.raw->extension();
}

void require(bool right, const std::string& what) {
    if (!right) {
        throw std::runtime_error("wrong: " + what);
    }
}

std::filesystem::path write_text(const std::filesystem::path& file, const std::string& text) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file) << text;
    return file;
}

std::string embedded_text(const std::string& name) {
    kiln::SourceLookup lookup;
    kiln::EmbeddedFiles::resolver()->find(name, lookup);
    require(lookup.state == kiln::SourceLookup::State::found, name + " is not embedded");
    return lookup.text;
}

} // namespace bench
