#include "bench.hpp"

#include <algorithm>
#include <cmath>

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

Measurement geometric_mean_of(const std::vector<Measurement>& rows) {
    const double share = 1.0 / static_cast<double>(rows.size());
    Measurement mean{rows.front().unit, rows.front().baseline_name + ", geometric mean", 1, 1};
    for (const Measurement& row : rows) {
        mean.kiln *= std::pow(row.kiln, share);
        mean.baseline *= std::pow(row.baseline, share);
    }
    return mean;
}

void require(bool right, const std::string& what) {
    if (!right) {
        throw std::runtime_error("wrong: " + what);
    }
}

} // namespace bench
