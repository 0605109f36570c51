#include "language/math_cases.hpp"
#include "support/devices.hpp"

#include <bit>
#include <cmath>
#include <random>

using namespace test;

namespace {

template <class T> Exact error_in_ulps(T actual, Exact exact) {
    const auto rounded = static_cast<T>(exact);
    if (!std::isfinite(rounded) || !std::isfinite(actual)) {
        return actual == rounded || (std::isnan(actual) && std::isnan(rounded)) ? 0 : INFINITY;
    }
    const int exponent = std::max(std::ilogb(exact), std::numeric_limits<T>::min_exponent - 1);
    return std::abs(actual - exact) /
           std::ldexp(1.0L, exponent + 1 - std::numeric_limits<T>::digits);
}

/// Half are of a size that programs use, and half are from all over the type's range.
template <class T> std::vector<T> random_reals(std::mt19937& random, std::size_t count) {
    std::vector<T> values(count);
    for (T& value : values) {
        const int range = random() % 2 == 0 ? 6 : std::numeric_limits<T>::max_exponent - 1;
        value = std::ldexp(std::uniform_real_distribution<T>(-1, 1)(random),
                           std::uniform_int_distribution(-range, range)(random));
    }
    return values;
}

/// MinGW's own functions, which are the reference, are wrong for large arguments of these.
bool has_reference(const std::string& expression) {
    const std::array<std::string_view, 4> wrong{"sin(x)", "cos(x)", "tan(x)", "tgamma(x)"};
    if (on_windows && std::ranges::count(wrong, expression) != 0) {
        skip("the accuracy of " + expression + ", which MinGW has no reference for");
        return false;
    }
    return true;
}

template <class T> void check_accuracy(const Subject& subject) {
    constexpr std::size_t count = 4096;
    std::string text = "kernel void k(global T* xs, global T* ys, global int* ns, global T* out) {"
                       "size_t i = get_global_id(0); T x = xs[i], y = ys[i]; int n = ns[i];";
    for (const MathCase& math : math_cases) {
        text += "\nout[i] = " + math.expression + "; out += get_global_size(0);";
    }
    const kiln::Source source = kiln::Source::from_text(text + '}');
    const kiln::BuildOptions options{.defines = {{"T", to_string(kiln::type_of<T>.kind)}}};
    if (!subject.has_device) {
        CHECK(subject.target().compile(source, options).kernels.size() == 1);
        return;
    }
    std::mt19937 random(1);
    const std::vector<T> xs = random_reals<T>(random, count);
    const std::vector<T> ys = random_reals<T>(random, count);
    std::vector<int> ns(count);
    std::ranges::generate(ns, [&] { return std::uniform_int_distribution(-9, 9)(random); });
    const kiln::Queue queue = subject.device().queue();
    const kiln::Buffer<T> out = queue.allocate<T>(count * math_cases.size());
    queue.launch(subject.device().build(source, options).kernel("k"), {.global = count},
                 queue.upload(xs), queue.upload(ys), queue.upload(ns), out);

    const std::vector<T> results = queue.download(out);
    const T* actual = results.data();
    for (const MathCase& math : math_cases) {
        if (!has_reference(math.expression)) {
            actual += count;
            continue;
        }
        std::pair<Exact, std::size_t> worst{0, 0};
        for (std::size_t at = 0; at < count; ++at) {
            worst = std::max(
                worst, {error_in_ulps(*actual++, math.reference(xs[at], ys[at], ns[at])), at});
        }
        INFO(math.expression << " in " << sizeof(T) << " bytes, for " << xs[worst.second] << ", "
                             << ys[worst.second] << " and " << ns[worst.second]);
        CHECK(worst.first <= math.ulps);
    }
}

} // namespace

TEST_CASE("Translated, math functions are as accurate as OpenCL specifies", "[language]") {
    FOR_EACH(translators());
    check_accuracy<float>(subject);
    check_accuracy<double>(subject);
}

TEST_CASE("The commonest functions of floats are within their bounds over the whole range",
          "[language]") {
    FOR_EACH(translators());
    if (!subject.has_device) {
        skip("a sweep of floats on " + subject.selector + ", which has no device");
        return;
    }
    // These have results that are tiny, at the ends of the range, or no numbers.
    std::vector<float> xs{
        0,           -0.0f,       1,           INFINITY,       -INFINITY,      NAN,
        0x1p-149f,   88.72283f,   88.72284f,   -103.97f,       127.99999f,     -149.5f,
        3.14159274f, 252.898209f, 1.00000012f, 0x1.f37c8ap95f, 0x1.fffffep127f};
    for (std::uint64_t bits = 0; bits <= UINT32_MAX; bits += 65'521) {
        xs.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    }
    const kiln::Queue queue = subject.device().queue();
    const kiln::Buffer<float> out = queue.allocate<float>(xs.size());
    for (const std::string name : {"exp", "exp2", "log", "log2", "sin", "cos"}) {
        if (!has_reference(name + "(x)")) {
            continue;
        }
        const MathCase& math = *std::ranges::find(math_cases, name + "(x)", &MathCase::expression);
        const kiln::Program program = subject.device().build(kiln::Source::from_text(
            "kernel void k(global float* x, global float* y) { y[get_global_id(0)] = " + name +
            "(x[get_global_id(0)]); }"));
        queue.launch(program.kernel("k"), {.global = xs.size()}, queue.upload(xs), out);
        const std::vector<float> results = queue.download(out);
        std::pair<Exact, float> worst{0, 0};
        for (std::size_t at = 0; at < xs.size(); ++at) {
            worst =
                std::max(worst, {error_in_ulps(results[at], math.reference(xs[at], 0, 0)), xs[at]});
        }
        INFO(name << " of " << worst.second);
        CHECK(worst.first <= math.ulps);
    }
}
