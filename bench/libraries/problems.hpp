// What a baseline is asked to do. nvcc reads this too, so it is plain C++17.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace bench {

enum class ElementKind : std::uint8_t { uint8, int16, int32, int64, float16, float32, float64 };

/// Calls `work` with a value of the type, which is one of the first four: one of each size.
template <class Work> auto with_each_size(ElementKind kind, const Work& work) {
    return kind == ElementKind::uint8     ? work(std::uint8_t{})
           : kind == ElementKind::int16   ? work(std::int16_t{})
           : kind == ElementKind::float32 ? work(float{})
                                          : work(double{});
}

/// The same with the wider integers too.
template <class Work> auto with_any_key(ElementKind kind, const Work& work) {
    return kind == ElementKind::int32   ? work(std::int32_t{})
           : kind == ElementKind::int64 ? work(std::int64_t{})
                                        : with_each_size(kind, work);
}

/// The algorithms on one-dimensional arrays, and what each reads and writes of an ArrayProblem.
/// Positions, keys of runs, offsets and counts have 32 bits.
enum class Algorithm : std::uint8_t {
    reduce,          ///< The sum of `in` to `out`.
    scan,            ///< Its inclusive sums.
    transform,       ///< `in + second` to `out`.
    dot,             ///< Of `in` and `second`, in their type.
    argmin,          ///< Its position to `found`.
    count_if,        ///< The number of `in` below `limit` to `found`.
    copy_if,         ///< Those to `out` too.
    partition,       ///< And the others after them.
    unique,          ///< Likewise.
    reduce_by_key,   ///< By the keys `second`: sums to `out`, keys to `second_out`.
    reduce_segments, ///< Between the `other_count` + 1 offsets in `second`.
    histogram,       ///< Into `other_count` bins from 0 to `limit`.
    gather,          ///< By the positions `second`.
    scatter,         ///< Likewise.
    lower_bound,     ///< Of the `other_count` in `second`.
    sort,            ///< Ascending.
    sort_by_key,     ///< With the values `second`, of `other_count` bytes each, to `second_out`.
};

template <class Memory> struct ArrayProblem {
    Algorithm algorithm = Algorithm::reduce;
    ElementKind type = ElementKind::float32;
    std::size_t count = 0;
    std::size_t other_count = 0;
    int limit = 0;
    Memory in{};
    Memory second{};
    Memory out{};
    Memory second_out{};
    Memory found{};
};

struct FourierProblem {
    /// The width first; 0 for a dimension that it doesn't have.
    std::array<std::size_t, 3> lengths{};
    std::size_t batch = 1;
    /// The batch is the columns of one array.
    bool is_interleaved = false;
    bool is_double = false;
    bool is_real = false;
    /// The baselines don't scale an inverse transform.
    bool is_inverse = false;
};

/// Row-major, with no gaps.
struct ProductProblem {
    ElementKind type = ElementKind::float32;
    std::size_t m = 0;
    std::size_t n = 0;
    std::size_t k = 0;
    std::size_t batch = 1;
    bool transpose_a = false;
    bool transpose_b = false;
    double beta = 0;
};

} // namespace bench
