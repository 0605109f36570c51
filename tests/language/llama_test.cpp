// Runs kernels of llama.cpp's that use halves and sub-groups, against plain loops.
#include "support/devices.hpp"

#include <cmath>
#include <numeric>
#include <random>

using namespace test;

namespace {

using Row = std::vector<double>;
/// llama.cpp's pointers have any type, whatever they point to, so a buffer is given as its bytes.
struct Given {
    Given(const kiln::Buffer<std::byte>& buffer) : bytes(buffer) {}
    template <class T> Given(const T& other) : value(other) {}

    kiln::Buffer<std::byte> bytes;
    std::optional<kiln::Argument> value;
};
using Named = std::map<std::string, Given>;

/// Three rows of 200 numbers in each of two inputs. All are exact as halves.
class Llama {
public:
    static constexpr int rows = 3;
    static constexpr int length = 200;

    Llama(const kiln::Device& device, Path folder)
        : device_(device), queue_(device.queue()), folder_(std::move(folder)) {
        std::mt19937 random(5);
        for (Row* const input : {&x, &y}) {
            std::ranges::generate(
                *input, [&] { return (static_cast<int>(random() % 1024) - 512) / 128.0; });
        }
    }

    template <class T> kiln::Buffer<std::byte> upload(const Row& numbers) const {
        std::vector<T> own;
        std::ranges::transform(numbers, std::back_inserter(own),
                               [](double number) { return T(number); });
        return queue_.upload(std::as_bytes(std::span(own)));
    }

    /// Runs a kernel with a group for each row, and returns its `dst`. Of the arguments that aren't
    /// given, a count is 1, and an offset or a stride 0.
    template <class Out>
    Row run(const std::string& file, const std::string& name, int items, int group,
            Named given) const {
        const kiln::Kernel kernel =
            device_.build(folder_ / file, {.standard = "CL2.0"}).kernel("kernel_" + name);
        const kiln::Buffer<std::byte> out = upload<Out>(Row(x.size()));
        given.emplace("dst", out);
        std::vector<kiln::Argument> arguments;
        for (const kiln::Parameter& parameter : kernel.signature().parameters) {
            const bool is_count =
                (parameter.name.starts_with("ne") && !parameter.name.ends_with("_off")) ||
                parameter.name.starts_with('r');
            const Given& one = given.emplace(parameter.name, is_count ? 1 : 0).first->second;
            if (one.value) {
                arguments.push_back(*one.value);
            } else if (parameter.element.size == 0) {
                arguments.emplace_back(one.bytes);
            } else {
                arguments.push_back(kiln::Argument::buffer(parameter.element, one.bytes));
            }
        }
        queue_.launch(kernel, {.global = items, .local = group}, arguments);
        Row result;
        std::ranges::transform(queue_.download(out.as<Out>()), std::back_inserter(result),
                               [](Out number) { return static_cast<float>(number); });
        return result;
    }

    /// What `of_row` makes of each row of `x` and `y`, joined.
    Row by_rows(const std::function<Row(Row, const Row&)>& of_row) const {
        Row all;
        for (int start = 0; start < rows * length; start += length) {
            const Row own =
                of_row({&x[start], &x[start] + length}, {&y[start], &y[start] + length});
            all.insert(all.end(), own.begin(), own.end());
        }
        all.resize(x.size());
        return all;
    }

    Row x = Row(std::size_t{rows} * length);
    Row y = x;

private:
    kiln::Device device_;
    kiln::Queue queue_;
    Path folder_;
};

Row each_of(Row x, const Row& y, const std::function<double(double, double)>& function) {
    std::ranges::transform(x, y, x.begin(), function);
    return x;
}

double sum_of(const Row& x) { return std::accumulate(x.begin(), x.end(), 0.0); }
double dot_of(const Row& x, const Row& y) { return sum_of(each_of(x, y, std::multiplies())); }
Row scaled(const Row& x, double factor) {
    return each_of(x, x, [=](double value, double) { return value * factor; });
}

void check_near(const std::string& name, const Row& actual, const Row& expected, double tolerance) {
    INFO(name);
    for (std::size_t at = 0; at < expected.size(); ++at) {
        if (!(std::abs(actual.at(at) - expected[at]) <=
              tolerance * (std::abs(expected[at]) + 0.01))) {
            FAIL_CHECK("element " << at << " is " << actual[at] << ", not " << expected[at]);
            return;
        }
    }
    CHECK(std::ranges::count(expected, 0) < std::ssize(expected));
}

} // namespace

TEST_CASE("llama.cpp's kernels for halves and sub-groups compute what plain loops do",
          "[language]") {
    FOR_EACH(translators());
    const Path folder =
        product("corpus/llama-cpp-python/vendor/llama.cpp/ggml/src/ggml-opencl/kernels");
    if (!subject.has_device || !exists(folder)) {
        skip("llama.cpp's kernels on " + subject.selector +
             ", which need a device and scripts/fetch-corpus");
        return;
    }
    using kiln::half;
    const Llama llama(subject.device(), folder);
    const Row& x = llama.x;
    const Row& y = llama.y;
    constexpr int n = Llama::length;
    constexpr int rows = Llama::rows;
    const auto halves = llama.upload<half>(x);
    const auto floats = llama.upload<float>(x);
    const auto sums = kiln::local<float>(2);

    check_near(
        "add",
        llama.run<half>(
            "add.cl", "add_row_f16", 150, 50,
            {{"src0", halves}, {"src1", llama.upload<float>(y)}, {"ne", 150}, {"type_src1", 1}}),
        each_of(x, y, std::plus()), 1e-3);
    check_near("tanh", llama.run<half>("tanh.cl", "tanh_f16_4", 150, 50, {{"src0", halves}}),
               each_of(x, y, [](double a, double) { return std::tanh(a); }), 1e-3);
    check_near("sigmoid", llama.run<half>("sigmoid.cl", "sigmoid_f16", 600, 50, {{"src0", halves}}),
               each_of(x, y, [](double a, double) { return 1 / (1 + std::exp(-a)); }), 2e-3);
    check_near("swiglu",
               llama.run<half>("glu.cl", "swiglu_f16", rows * 64, 64,
                               {{"src0", halves},
                                {"src1", llama.upload<half>(y)},
                                {"ne0", n},
                                {"nb01", 2 * n},
                                {"nb11", 2 * n},
                                {"nb1", 2 * n}}),
               each_of(x, y, [](double a, double b) { return a / (1 + std::exp(-a)) * b; }), 3e-3);
    check_near(
        "matrix times vector",
        llama.run<float>(
            "mul_mv_f16_f32_1row.cl", "mul_mat_f16_f32_1row", rows * 32, 32,
            {{"src0", halves}, {"src1", llama.upload<float>(y)}, {"ne00", n}, {"nb01", 2 * n}}),
        llama.by_rows(
            [&](const Row& a, const Row&) { return Row{dot_of(a, {y.begin(), y.begin() + n})}; }),
        1e-4);
    check_near("softmax",
               llama.run<float>("softmax_f16.cl", "soft_max_f16", rows * 32, 32,
                                {{"src0", floats},
                                 {"src1", llama.upload<half>(y)},
                                 {"src2", floats},
                                 {"ne00", n},
                                 {"nb01", 4 * n},
                                 {"nb11", 2 * n},
                                 {"nb1", 4 * n},
                                 {"scale", 0.5f}}),
               llama.by_rows([](const Row& a, const Row& mask) {
                   const Row powers = each_of(a, mask, [](double value, double more) {
                       return std::exp((value / 2) + more);
                   });
                   return scaled(powers, 1 / sum_of(powers));
               }),
               1e-4);
    const Named norm{{"src0", floats}, {"ne00", n}, {"nb01", 4 * n}, {"sum", sums}};
    check_near("rms norm", llama.run<float>("rms_norm.cl", "rms_norm", rows * 64, 64, norm),
               llama.by_rows([](const Row& a, const Row&) {
                   return scaled(a, 1 / std::sqrt(dot_of(a, a) / n));
               }),
               1e-4);
    check_near("l2 norm", llama.run<float>("l2_norm.cl", "l2_norm_f32", rows * 64, 64, norm),
               llama.by_rows(
                   [](const Row& a, const Row&) { return scaled(a, 1 / std::sqrt(dot_of(a, a))); }),
               1e-4);
    check_near("group norm",
               llama.run<float>("group_norm.cl", "group_norm", rows * 32, 32,
                                {{"src0", floats}, {"ne", rows * n}, {"group_size", n}}),
               llama.by_rows([](const Row& a, const Row&) {
                   const Row centred = each_of(
                       a, a, [mean = sum_of(a) / n](double value, double) { return value - mean; });
                   return scaled(centred, 1 / std::sqrt(dot_of(centred, centred) / n));
               }),
               1e-4);
    check_near("sums",
               llama.run<float>(
                   "sum_rows.cl", "sum_rows_f32", rows * 96, 96,
                   {{"src0", floats}, {"ne00", n}, {"ne01", rows}, {"nb01", 4 * n}, {"nb1", 4}}),
               llama.by_rows([](const Row& a, const Row&) { return Row{sum_of(a)}; }), 1e-4);
    check_near(
        "running sums",
        llama.run<float>(
            "cumsum.cl", "cumsum_blk", rows * n, n,
            {{"src0", floats}, {"tmp", nullptr}, {"ne00", n}, {"ne01", rows}, {"nb01", 4 * n}}),
        llama.by_rows([](Row a, const Row&) {
            std::partial_sum(a.begin(), a.end(), a.begin());
            return a;
        }),
        1e-4);
}
