// Real FFTs, three dimensions, and single axes. fft_test.cpp has the kinds of length.

#include "support/algorithms.hpp"

#include <fftw3.h>

using namespace test;
namespace algorithms = kiln::algorithms;

namespace {

using ExactArray = std::vector<std::complex<long double>>;
using Sides = std::array<std::size_t, 3>;
using Along = std::optional<algorithms::AlongAxis>;

/// The forward transform of two arrays by FFTW, along one axis or all.
ExactArray transform_with_fftw(ExactArray data, Sides sides, Along along) {
    std::vector<fftwl_iodim> transformed;
    std::vector<fftwl_iodim> looped;
    int stride = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const int side = static_cast<int>(sides.at(axis));
        (!along || along->axis == axis ? transformed : looped).push_back({side, stride, stride});
        stride *= side;
    }
    looped.push_back({2, stride, stride});
    auto* const raw = reinterpret_cast<fftwl_complex*>(data.data());
    fftwl_plan plan = fftwl_plan_guru_dft(static_cast<int>(transformed.size()), transformed.data(),
                                          static_cast<int>(looped.size()), looped.data(), raw, raw,
                                          FFTW_FORWARD, FFTW_ESTIMATE);
    fftwl_execute(plan);
    fftwl_destroy_plan(plan);
    return data;
}

template <class Got> void check_near(const std::vector<Got>& got, const ExactArray& wanted) {
    REQUIRE(got.size() == wanted.size());
    long double error = 0;
    long double size = 0;
    for (std::size_t index = 0; index < got.size(); ++index) {
        error += std::norm(std::complex<long double>(got[index]) - wanted[index]);
        size += std::norm(wanted[index]);
    }
    CHECK(std::sqrt(error / size) < (sizeof(std::real(got[0])) == 4 ? 1e-6L : 1e-14L));
}

template <class T> void check_real_fft(const kiln::Queue& queue, Sides sides, Along along = {}) {
    INFO(sizeof(T) << "-byte reals, " << sides[0] << " x " << sides[1] << " x " << sides[2]);
    const std::vector<T> signal = random_values<T>(2 * sides[0] * sides[1] * sides[2], -1, 1);
    const ExactArray whole = transform_with_fftw({signal.begin(), signal.end()}, sides, along);
    const std::size_t axis = along ? along->axis : 0;
    const std::size_t inner = (axis > 0 ? sides[0] : 1) * (axis > 1 ? sides[1] : 1);
    ExactArray half;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        if (at / inner % sides.at(axis) <= sides.at(axis) / 2) {
            half.push_back(whole[at]);
        }
    }
    const algorithms::RealFft<T> plan(queue.device(), {sides[0], sides[1], sides[2]}, along);
    const auto real = upload_at(queue, signal, sides[0] % 3);
    const auto spectrum = queue.allocate<std::complex<T>>(half.size());
    plan.forward(queue, real, spectrum);
    check_near(queue.download(spectrum), half);
    queue.fill(real, 0);
    plan.inverse(queue, spectrum, real);
    check_near(queue.download(real), {signal.begin(), signal.end()});
    check_near(queue.download(spectrum), half);
}

template <class T> void check_complex_fft(const kiln::Queue& queue, Sides sides, Along along = {}) {
    INFO(sizeof(T) << "-byte parts, " << sides[0] << " x " << sides[1] << " x " << sides[2]);
    const auto data = queue.upload(random_values<T>(4 * sides[0] * sides[1] * sides[2], -1, 1))
                          .template as<std::complex<T>>();
    const std::vector<std::complex<T>> signal = queue.download(data);
    const algorithms::Fft<T> plan(queue.device(), {sides[0], sides[1], sides[2]}, along);
    plan.forward(queue, data, data);
    check_near(queue.download(data),
               transform_with_fftw({signal.begin(), signal.end()}, sides, along));
    plan.inverse(queue, data, data);
    check_near(queue.download(data), {signal.begin(), signal.end()});
}

} // namespace

TEST_CASE("A real FFT in three dimensions agrees with FFTW, and its inverse undoes it",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    check_real_fft<float>(subject.device().queue(), {12, 5, 3});
    check_complex_fft<float>(subject.device().queue(), {7, 5, 3}, algorithms::AlongAxis{1});
}

TEST_CASE("Real FFTs agree with FFTW for every kind of length, and along any axis",
          "[algorithms][long]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    // Odd or even, smooth or not, in one pass or in several.
    for (const std::size_t length : {std::size_t{1}, std::size_t{45}, std::size_t{67},
                                     std::size_t{134}, large_or(40'000, 4)}) {
        check_real_fft<float>(queue, {length, 1, 1});
    }
    check_real_fft<float>(queue, {2, 4, 6}, algorithms::AlongAxis{2});
    if (has_doubles(subject)) {
        check_real_fft<double>(queue, {64, 1, 1});
        check_complex_fft<double>(queue, {4, 3, 5});
    }
}

TEST_CASE("FFTs of seeded shapes agree with FFTW", "[gpu]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    if (queue.device().type() != kiln::DeviceType::gpu && random_seeds(0) == 0) {
        skip("FFTs of seeded shapes on a CPU: they need KILN_TEST_SEEDS");
        return;
    }
    std::mt19937_64 engine(random_seeds(1));
    for (unsigned round = 0; round < random_seeds(16); ++round) {
        Sides sides{1, 1, 1};
        double bits = 18;
        for (std::size_t axis = 0; axis <= round % 3; ++axis) {
            const double own = std::uniform_real_distribution(0.0, bits)(engine);
            sides.at(axis) = static_cast<std::size_t>(std::exp2(own));
            bits -= own;
        }
        const Along along =
            engine() % 3 == 0 ? Along(algorithms::AlongAxis{engine() % 3}) : std::nullopt;
        (round % 2 == 0 ? check_real_fft<float> : check_real_fft<double>)(queue, sides, along);
        (round % 2 == 0 ? check_complex_fft<double> : check_complex_fft<float>)(queue, sides,
                                                                                along);
    }
    // The largest radices only serve much data.
    check_complex_fft<float>(queue, {59, 3001, 1}, algorithms::AlongAxis{0});
    check_real_fft<double>(queue, {31, 5001, 1}, algorithms::AlongAxis{0});
    for (const std::size_t length : {16'384U, 15'625U, 61U * 37, 2U * 20'011}) {
        check_complex_fft<float>(queue, {length, 1, 1});
        check_real_fft<float>(queue, {2 * length, 1, 1});
    }
}

TEST_CASE("An inverse real FFT ignores the parts that no real signal has, and checks its sizes",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    std::vector<std::complex<float>> spectrum(7);
    spectrum.front() = {12, 5};
    spectrum.back() = {24, -9};
    const auto in = queue.upload(spectrum);
    const auto out = queue.allocate<float>(12);
    algorithms::irfft(queue, in, out, 12);
    check_near(queue.download(out), {3, -1, 3, -1, 3, -1, 3, -1, 3, -1, 3, -1});
    CHECK_THAT(
        message_from<kiln::ArgumentError>([&] { algorithms::rfft(queue, out, in.slice(1), 12); }),
        has("'out' has 6 elements, but needs 7"));
    CHECK_THAT(message_from<kiln::ArgumentError>(
                   [&] { algorithms::rfft(queue, out, in, 12, algorithms::AlongAxis{1}); }),
               has("has no axis 1"));
}
