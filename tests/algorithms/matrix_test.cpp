#include "support/algorithms.hpp"

using namespace test;
using kiln::algorithms::MatrixProduct;
using kiln::algorithms::ProductShape;

namespace {

template <class T>
void check_transpose(const kiln::Queue& queue, std::size_t rows, std::size_t columns) {
    INFO(rows << " x " << columns << " of " << sizeof(T) << " bytes");
    const auto matrix =
        queue.upload(random_values<std::uint8_t>(rows * columns * sizeof(T), 0, 255))
            .template as<T>();
    const std::vector<T> original = queue.download(matrix);
    std::vector<T> expected(original.size());
    for (std::size_t at = 0; at < original.size(); ++at) {
        expected[(at % columns * rows) + (at / columns)] = original[at];
    }
    kiln::algorithms::transpose(queue, matrix, matrix, rows, columns);
    CHECK(same(queue.download(matrix), expected));
}

/// With small integers, every sum is exact.
template <class T>
void check_product(const kiln::Queue& queue, const MatrixProduct<T>& plan, ProductShape shape,
                   std::size_t offset = 0) {
    const auto [m, n, k] = shape;
    INFO("m " << shape.m << ", n " << shape.n << ", k " << shape.k);
    const std::vector<int> numbers =
        random_values<int>(offset + (m * k) + (k * n) + (m * n), -9, 9);
    const auto all = queue.upload(std::vector<T>(numbers.begin(), numbers.end())).slice(offset);
    const auto c = all.slice((m * k) + (k * n));
    plan.run(queue, all.slice(0, m * k), all.slice(m * k, k * n), c);

    const int* const a = numbers.data() + offset;
    const int* const b = a + (m * k);
    std::vector<T> expected(m * n);
    for (std::size_t at = 0; at < m * n; ++at) {
        for (std::size_t depth = 0; depth < k; ++depth) {
            const std::size_t row = at / n;
            expected[at] += static_cast<T>(a[(row * k) + depth] * b[(depth * n) + (at % n)]);
        }
    }
    CHECK(same(queue.download(c), expected));
}

} // namespace

TEST_CASE("transpose moves elements of any size in matrices of any shape", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    for (const auto& [rows, columns] : std::vector<std::pair<unsigned, unsigned>>{{0, 5},
                                                                                  {1, 1},
                                                                                  {1, 9},
                                                                                  {2, 3},
                                                                                  {131, 67},
                                                                                  {128, 64},
                                                                                  {2001, 3},
                                                                                  {5, 1999},
                                                                                  {40, 21}}) {
        check_transpose<std::uint32_t>(queue, rows, columns);
    }
    check_transpose<std::uint8_t>(queue, 151, 203);
    check_transpose<std::array<std::uint8_t, 3>>(queue, 70, 33);
    check_transpose<std::array<std::uint64_t, 4>>(queue, 19, 41);
    const auto six = queue.allocate<int>(6);
    CHECK_THAT(message_from<kiln::ArgumentError>(
                   [&] { kiln::algorithms::transpose(queue, six, six, 4, 2); }),
               has("'in' has 6 elements, but needs 4 x 2"));
}

TEST_CASE("A matrix product equals the three loops' for any shape", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    for (const ProductShape shape : std::vector<ProductShape>{
             {0, 3, 2}, {2, 3, 0}, {1, 1, 1}, {67, 131, 37}, {128, 256, 32}}) {
        check_product(queue, MatrixProduct<float>(subject.device(), shape), shape, 1);
    }
    if (has_doubles(subject)) {
        check_product(queue, MatrixProduct<double>(subject.device(), {33, 5, 101}), {33, 5, 101});
    }
    const auto six = queue.allocate<float>(6);
    CHECK_THAT(message_from<kiln::ArgumentError>(
                   [&] { kiln::algorithms::matmul(queue, six, six, six, {2, 2, 3}); }),
               has("'c' has 6"));
}

TEST_CASE("A matrix product takes the tiling that the tuner remembers for its shape",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Device device = subject.device();
    const ProductShape shape{150, 140, 50};
    CHECK(!MatrixProduct<float>(device, shape).is_tuned());
    CHECK(MatrixProduct<float>(device, shape, kiln::algorithms::Tuning::if_needed).is_tuned());
    const MatrixProduct<float> later(device, shape);
    // A checked run remembers nothing.
    CHECK(later.is_tuned() != runtime().config().check.any());
    check_product(device.queue(), later, shape);
    CHECK(!MatrixProduct<float>(device, {150, 140, 51}).is_tuned());
}
