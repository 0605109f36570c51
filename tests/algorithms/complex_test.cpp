#include "support/algorithms.hpp"

#include <numeric>

using namespace test;
namespace algorithms = kiln::algorithms;

namespace {

using Floats = std::complex<float>;

/// With small integers as their parts, sums and products are exact.
std::vector<Floats> gaussian_integers(std::size_t count, int most) {
    const std::vector<int> parts = random_values<int>(2 * count, -most, most);
    std::vector<Floats> numbers;
    numbers.reserve(count);
    for (std::size_t at = 0; at < count; ++at) {
        numbers.emplace_back(parts[2 * at], parts[(2 * at) + 1]);
    }
    return numbers;
}

} // namespace

TEST_CASE("An expression of complex numbers means what it does in C++", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const std::vector<Floats> numbers = gaussian_integers(301, 3);
    const Floats a(0.5f, -1.25f);
    const float r = 1.5f;
    const auto data = queue.upload(numbers);
    algorithms::transform(
        queue, data,
        "a * z - 1e-1f + r * -z / (a + 2) // a comment\n"
        "+ (i % 2 * 3 > 0 ? conj(z) * z : z == a - a ? 7 : real(z) + (float)imag(z * z))"
        "+ exp(a) * sqrt(z) - log(z + a) / r + polar(abs(z), arg(a)) * complex(norm(a), -r)",
        {{"a", a}, {"z", data}, {"r", r}});
    const std::vector<Floats> got = queue.download(data);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const Floats z = numbers[i];
        const Floats real_choice = z == a - a ? 7 : real(z) + imag(z * z);
        const Floats expected = (a * z) - 1e-1f + (r * -z / (a + 2.0f)) +
                                (i % 2 * 3 > 0 ? conj(z) * z : real_choice) + (exp(a) * sqrt(z)) -
                                (log(z + a) / r) +
                                (std::polar(abs(z), arg(a)) * Floats(norm(a), -r));
        CHECK(std::abs(got[i] - expected) < 2e-5f);
    }
}

TEST_CASE("Complex numbers have sums, products and a dot product", "[algorithms][long]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    for (const std::size_t length : lengths_on(queue)) {
        const std::vector<Floats> x = gaussian_integers(length, 2);
        const std::vector<Floats> y = gaussian_integers(length + 1, 2);
        const auto of_x = queue.upload(x);
        CHECK(algorithms::reduce(queue, of_x) == std::accumulate(x.begin(), x.end(), Floats()));
        CHECK(algorithms::dot(queue, of_x, queue.upload(y).slice(1)) ==
              std::inner_product(x.begin(), x.end(), y.begin() + 1, Floats(), std::plus(),
                                 [](Floats a, Floats b) { return conj(a) * b; }));

        // Quarter turns, whose products stay exact.
        std::vector<Floats> turns(length);
        std::ranges::transform(x, turns.begin(),
                               [](Floats z) { return z.real() > 0 ? Floats(0, 1) : Floats(-1); });
        const auto data = queue.upload(turns);
        algorithms::inclusive_scan(queue, data, data, algorithms::Operation::product());
        std::inclusive_scan(turns.begin(), turns.end(), turns.begin(), std::multiplies());
        CHECK(same(queue.download(data), turns));
    }
    if (has_doubles(subject)) {
        const auto far_apart = queue.upload(std::vector<Floats>{{1e8f, 1}, {1, 1e8f}});
        CHECK(algorithms::reduce(queue, far_apart, std::complex<double>(0.5)) ==
              std::complex(1e8 + 1.5, 1e8 + 1));
    }
}

TEST_CASE("What complex numbers don't have is an error, and never done part by part",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto z = queue.upload(gaussian_integers(2, 9));
    const auto run = [&](const std::string& expression) {
        algorithms::transform(queue, z, expression, {{"z", z}});
    };
    for (const char* const expression :
         {"z * (float2)(0, 1)", "sin(z)", "z < z", "(z * z", "z ? z"}) {
        INFO(expression);
        CHECK_THROWS_AS(run(expression), kiln::CompileError);
    }
    CHECK_THAT(message_from<kiln::CompileError>([&] { run("z *\nmissing"); }), has("expression:2"));
    CHECK_THAT(message_from<kiln::ArgumentError>(
                   [&] { run(std::string(9999, '(') + 'z' + std::string(9999, ')')); }),
               has("nested too deeply"));
}
