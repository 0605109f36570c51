// Matrix products with options. matrix_test.cpp has the plain ones.

#include "support/algorithms.hpp"

using namespace test;
namespace algorithms = kiln::algorithms;
using algorithms::ProductOptions;
using algorithms::ProductShape;

namespace {

/// A batch of matrices as a buffer holds it, with small integers, so that every sum is exact.
struct Stored {
    Stored(std::size_t rows, std::size_t columns, bool transposed, std::size_t ld,
           std::optional<std::size_t> stride, std::size_t batch)
        : is_transposed(transposed), pitch(ld != 0      ? ld
                                           : transposed ? rows
                                                        : columns),
          step(stride.value_or((transposed ? columns : rows) * pitch)),
          values(random_values<int>(
              rows * columns == 0 ? 0 : place(batch - 1, rows - 1, columns - 1) + 1, -2, 2)) {}

    std::size_t place(std::size_t matrix, std::size_t row, std::size_t column) const {
        return (matrix * step) + (is_transposed ? (column * pitch) + row : (row * pitch) + column);
    }
    template <class T> std::vector<T> as() const {
        std::vector<T> converted(values.size());
        std::ranges::transform(values, converted.begin(),
                               [](int value) { return T(static_cast<float>(value)); });
        return converted;
    }

    bool is_transposed;
    std::size_t pitch;
    std::size_t step;
    std::vector<int> values;
};

template <class T>
void check_gemm(const kiln::Queue& queue, ProductShape shape, const ProductOptions& options,
                std::size_t offset = 0) {
    const auto [m, n, k] = shape;
    INFO(sizeof(T) << " bytes, m " << shape.m << ", n " << shape.n << ", k " << shape.k << ", "
                   << options.batch << " times, transposed " << options.transpose_a
                   << options.transpose_b << ", ld " << options.lda);
    const Stored a(m, k, options.transpose_a, options.lda, options.stride_a, options.batch);
    const Stored b(k, n, options.transpose_b, options.ldb, options.stride_b, options.batch);
    Stored c(m, n, false, options.ldc, options.stride_c, options.batch);
    const auto result = upload_at(queue, c.as<T>(), offset);
    algorithms::matmul(queue, upload_at(queue, a.as<T>(), offset),
                       upload_at(queue, b.as<T>(), offset), result, shape, options);
    for (std::size_t at = 0; at < options.batch * m * n; ++at) {
        const std::size_t matrix = at / n / m;
        const std::size_t row = at / n % m;
        const int* const of_a = a.values.data() + (k == 0 ? 0 : a.place(matrix, row, 0));
        const int* const of_b = b.values.data() + (k == 0 ? 0 : b.place(matrix, 0, at % n));
        const std::size_t a_step = a.place(0, 0, 1);
        const std::size_t b_step = b.place(0, 1, 0);
        int sum = 0;
        for (std::size_t depth = 0; depth < k; ++depth) {
            sum += of_a[depth * a_step] * of_b[depth * b_step];
        }
        int& old = c.values[c.place(matrix, row, at % n)];
        old = static_cast<int>((options.alpha * sum) + (options.beta * old));
    }
    CHECK(same(queue.download(result), c.as<T>()));
}

/// Seeded shapes from vectors to several tiles, some with a long k, with every kind of option.
template <class T> void check_random_gemms(const kiln::Queue& queue) {
    const bool is_gpu = queue.device().type() == kiln::DeviceType::gpu;
    std::mt19937_64 engine(sizeof(T));
    const auto up_to = [&](std::size_t most) {
        return static_cast<std::size_t>(
            std::exp2(std::uniform_real_distribution(0.0, std::log2(most + 1))(engine)));
    };
    const std::size_t most_terms = large_or(is_gpu ? 40'000'000 : 1'000'000, 20'000);
    for (unsigned round = 0; round < random_seeds(is_gpu ? 30 : 12); ++round) {
        // Every other shape lets the kernels move wide words.
        const std::size_t unit = round % 2 == 0 ? 1 : 8;
        const std::size_t batch = round % 5 == 4 ? 3 : 1;
        const std::size_t m = kiln::round_up(up_to(large_or(1500, 70)), unit);
        const std::size_t n = kiln::round_up(up_to(large_or(1500, 70)), unit);
        const std::size_t k = kiln::round_up(up_to((most_terms / (m * n * batch)) + 1), unit);
        ProductOptions options{.transpose_a = engine() % 2 == 0,
                               .transpose_b = engine() % 2 == 0,
                               .alpha = round % 3 == 0 ? -2.0 : 1.0,
                               .beta = round % 4 < 2 ? 0.0 : 3.0,
                               .batch = batch};
        if (round % 3 == 1) {
            options.lda = (options.transpose_a ? m : k) + unit;
            options.ldb = (options.transpose_b ? k : n) + (2 * unit);
            options.ldc = n + (3 * unit);
        }
        check_gemm<T>(queue, {m, n, k}, options, round % 7 == 5 ? 1 : 0);
    }
}

} // namespace

TEST_CASE("A product with transposes, gaps, factors and batches equals the loops'",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    check_random_gemms<float>(queue);
    check_gemm<float>(queue, {5, 6, 0}, {.beta = 2});
    check_gemm<float>(queue, {5, 6, large_or(20'000, 300)}, {.beta = -1});
    check_gemm<float>(queue, {3, 3, 3}, {.transpose_b = true, .batch = large_or(1000, 30)});
    check_gemm<float>(queue, {9, 7, 8}, {.ldc = 30, .batch = 4, .stride_b = 0, .stride_c = 7});
}

TEST_CASE("Products of halves and of doubles equal the loops'", "[algorithms][long]") {
    FOR_EACH(opencl_c_subjects());
    check_random_gemms<kiln::half>(subject.device().queue());
    if (has_doubles(subject)) {
        check_random_gemms<double>(subject.device().queue());
    }
}

TEST_CASE("A product doesn't read what a factor of 0 leaves out", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto ones = queue.upload(std::vector(25, 1.0f));
    const auto nans = queue.upload(std::vector(25, NAN));
    algorithms::matmul(queue, nans, nans, ones, {5, 5, 5}, {.alpha = 0, .beta = 2});
    algorithms::matmul(queue, ones, ones, nans, {5, 5, 5});
    CHECK(queue.download(nans) == std::vector(25, 20.0f));
}

TEST_CASE("A product refuses rows that overlap and buffers that are too short", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto all = queue.allocate<float>(50);
    const auto refusal = [&](const ProductOptions& options) {
        return message_from<kiln::ArgumentError>(
            [&] { algorithms::matmul(queue, all, all, all, {5, 5, 5}, options); });
    };
    CHECK_THAT(refusal({.lda = 4}), has("'lda' is 4, but must be") && has("length, 5"));
    CHECK_THAT(refusal({.ldb = 12}), has("'b' has 50 elements, but needs at least 53"));
    CHECK_THAT(refusal({.batch = 2, .stride_c = 24}), has("would overwrite each other"));
    CHECK_THAT(refusal({.batch = 3, .stride_a = SIZE_MAX / 2 + 1}),
               has("'a' has 50 elements, but needs at least"));
    CHECK_THAT(refusal({.batch = 3}), has("'a' has 50 elements, but needs 15 x 5"));
}
