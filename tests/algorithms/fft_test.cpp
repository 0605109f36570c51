#include "support/algorithms.hpp"

#include <fftw3.h>

using namespace test;
using kiln::algorithms::Direction;

namespace {

using ExactComplex = std::complex<long double>;

/// By FFTW, in long double.
std::vector<ExactComplex> with_fftw(std::vector<ExactComplex> data, const kiln::Extent& shape,
                                    Direction direction) {
    const std::array sizes{static_cast<int>(shape.dimensions() == 2 ? shape[1] : 1),
                           static_cast<int>(shape[0])};
    const int size = sizes[0] * sizes[1];
    auto* const raw = reinterpret_cast<fftwl_complex*>(data.data());
    fftwl_plan plan = fftwl_plan_many_dft(
        2, sizes.data(), static_cast<int>(data.size()) / size, raw, nullptr, 1, size, raw, nullptr,
        1, size, direction == Direction::forward ? FFTW_FORWARD : FFTW_BACKWARD, FFTW_ESTIMATE);
    fftwl_execute(plan);
    fftwl_destroy_plan(plan);
    for (ExactComplex& value : data) {
        value /= direction == Direction::forward ? 1 : size;
    }
    return data;
}

/// Runs forward from one buffer to another, and then the inverse in place.
template <class T, class Transform>
void check_against_fftw(const kiln::Queue& queue, const kiln::Extent& shape, std::size_t batch,
                        const Transform& transform) {
    INFO(sizeof(T) << "-byte reals, " << batch << " of " << shape[0] << " x " << shape[1]);
    const auto in = queue
                        .upload(random_values<T>(
                            2 * batch * shape[0] * std::max<std::size_t>(shape[1], 1), -1, 1))
                        .template as<std::complex<T>>();
    const auto out = queue.allocate<std::complex<T>>(in.size());
    const std::vector<std::complex<T>> original = queue.download(in);
    for (const Direction direction : {Direction::forward, Direction::inverse}) {
        const auto& to = direction == Direction::forward ? out : in;
        transform(in, to, direction);
        const std::vector<std::complex<T>> got = queue.download(to);
        const std::vector<ExactComplex> wanted =
            with_fftw({original.begin(), original.end()}, shape, direction);
        long double error = 0;
        long double size = 0;
        for (std::size_t index = 0; index < got.size(); ++index) {
            error += std::norm(ExactComplex(got[index]) - wanted[index]);
            size += std::norm(wanted[index]);
        }
        CHECK(std::sqrt(error / size) < (sizeof(T) == 4 ? 1e-6L : 1e-14L));
    }
}

template <class T>
void check_fft(const kiln::Device& device, const kiln::Extent& shape, std::size_t batch) {
    const kiln::algorithms::Fft<T> plan(device, shape);
    check_against_fftw<T>(device.queue(), shape, batch,
                          [&](const auto& in, const auto& out, Direction direction) {
                              plan.run(device.queue(), in, out, direction);
                          });
}

void check_both(const kiln::Device& device, const std::vector<kiln::Extent>& shapes,
                std::size_t batch) {
    for (const kiln::Extent& shape : shapes) {
        check_fft<float>(device, shape, batch);
        check_fft<double>(device, shape, batch);
    }
}

template <class T>
void check_dft(const kiln::Queue& queue, const kiln::Extent& shape, std::size_t batch) {
    check_against_fftw<T>(queue, shape, batch,
                          [&](const auto& in, const auto& out, Direction direction) {
                              kiln::algorithms::dft(queue, in, out, shape, direction);
                          });
}

} // namespace

TEST_CASE("fft agrees with FFTW for every kind of length, in one and two dimensions",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Device device = subject.device();
    check_fft<float>(device, 1, 3);
    check_fft<float>(device, 1001, 3);
    check_fft<float>(device, 17, large_or(131, 11));
    check_fft<float>(device, {14, 19}, 3);
    if (has_doubles(subject)) {
        check_fft<double>(device, 1080, 5);
        check_fft<double>(device, 1 << 14, large_or(2, 1));
    } else {
        check_fft<float>(device, 1 << 14, 2);
    }
}

// PoCL takes a second or more to compile each pass, so these only run when they are asked for.
TEST_CASE("fft agrees with FFTW for many more lengths", "[thorough]") {
    FOR_EACH(opencl_c_subjects());
    check_both(subject.device(), {2, 3, 16, 97, 256, 1000, 1009, 1024, 3125, 4096, 8192}, 3);
}

TEST_CASE("fft agrees with FFTW for lengths that take several passes", "[thorough]") {
    FOR_EACH(opencl_c_subjects());
    check_both(subject.device(), {10'007, 45'045, 1 << 20}, 1);
}

TEST_CASE("fft agrees with FFTW for a very long prime length", "[thorough]") {
    FOR_EACH(opencl_c_subjects());
    check_both(subject.device(), {600'011}, 1);
}

TEST_CASE("fft agrees with FFTW for many more pairs of lengths", "[thorough]") {
    FOR_EACH(opencl_c_subjects());
    check_both(subject.device(), {{1, 64}, {64, 48}, {3, 2500}, {1021, 5}, {2, 4099}}, 3);
}

TEST_CASE("dft agrees with FFTW", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    for (const kiln::Extent& shape : {kiln::Extent(1), kiln::Extent(15),
                                      kiln::Extent(large_or(2003, 67)), kiln::Extent(12, 7)}) {
        check_dft<float>(subject.device().queue(), shape, 2);
        if (has_doubles(subject)) {
            check_dft<double>(subject.device().queue(), shape, 2);
        }
    }
}

TEST_CASE("A Fourier transform of nothing does nothing, and one of a wrong size is refused",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto data = queue.allocate<std::complex<float>>(10);
    const auto none = data.slice(0, 0);
    CHECK_NOTHROW(kiln::algorithms::fft(queue, none, none, 0));
    CHECK_NOTHROW(kiln::algorithms::dft(queue, none, none, 5));
    CHECK_THAT(
        message_from<kiln::ArgumentError>([&] { kiln::algorithms::fft(queue, data, data, 14); }),
        has("no multiple of the shape's 14"));
    CHECK_THROWS_AS(kiln::algorithms::fft(queue, data, data, 0), kiln::ArgumentError);
    CHECK_THROWS_AS(kiln::algorithms::fft(queue, data, none, 1), kiln::ArgumentError);
    CHECK_THROWS_AS(kiln::algorithms::fft(queue, data, data, {1, 2, 7}), kiln::ArgumentError);
    CHECK_THROWS_AS(kiln::algorithms::fft(queue, data, data, -5), kiln::ArgumentError);
}
