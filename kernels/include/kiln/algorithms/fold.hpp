// Reductions and scans. "Fold" is the word for both: combining elements by an associative
// operation.
#pragma once

#include <kiln/algorithms/element.hpp>

#include <memory>
#include <span>
#include <string>

namespace kiln::algorithms {

/// How to combine two values, as OpenCL C expressions in which `T` is the accumulator's type:
///
///     Operation{.expression = "a | b", .identity = "0", .commutes = true}
///
/// On vectors, the four predefined operations work lane by lane.
struct Operation {
    /// The combination of `a` and `b`, where `a` comes first in the input. It must be associative.
    std::string expression{};
    /// The value that leaves any other unchanged, such as 0 for a sum. It may use `LOWEST` and
    /// `HIGHEST`, the ends of T's range.
    std::string identity{};
    /// Lets Kiln swap `a` and `b`, which is quicker.
    bool commutes = false;

    /// An integer sum or product wraps around in the accumulator's type.
    static Operation sum() { return {.expression = "a + b", .identity = "0", .commutes = true}; }
    static Operation product() {
        return {.expression = "a * b", .identity = "1", .commutes = true};
    }
    /// The minimum and the maximum ignore NaNs, and give one only if every element is one.
    static Operation minimum() {
        return {.expression = "MIN(a, b)", .identity = "HIGHEST", .commutes = true};
    }
    static Operation maximum() {
        return {.expression = "MAX(a, b)", .identity = "LOWEST", .commutes = true};
    }
};

namespace detail {

/// The rule of AccumulatorFor. TypeKind lists the integers and then the floating types, each from
/// narrow to wide.
constexpr bool can_accumulate(Type accumulator, Type element) {
    const auto is_signed = [](Type type) {
        const std::size_t lane_size = type.size / (type.width == 3 ? 4U : type.width);
        return type.kind == integer_kind(lane_size, /*is_signed=*/true);
    };
    if (accumulator.width != element.width || accumulator == element) {
        return accumulator == element;
    }
    if (accumulator.kind >= TypeKind::float16) {
        return accumulator.kind >= TypeKind::float32 && accumulator.kind > element.kind;
    }
    return element.kind < TypeKind::float16 && accumulator.size > element.size &&
           (is_signed(accumulator) || !is_signed(element));
}

/// The part of Fold that takes its types at run time, and so can be compiled into the library.
class RawFold {
public:
    /// The bytes of the start value; empty if there is none.
    using Start = std::span<const std::byte>;
    enum class Scan : std::uint8_t { exclusive, inclusive };

    RawFold(const Device& device, Type element, Type accumulator, const Operation& operation);

    void reduce(const Queue& queue, const Bytes& in, const Bytes& result, Start start) const;
    void scan(const Queue& queue, const Bytes& in, const Bytes& out, Start start, Scan kind) const;

private:
    class Plan;
    std::shared_ptr<const Plan> plan_;
};

} // namespace detail

/// A type in which elements of `T` can be combined without being cut: `T` itself, a wider type that
/// has all its values, or `float` or `double` for integers. So `reduce(queue, floats, 0)`, which
/// would drop every fraction, doesn't compile.
template <class A, class T>
concept AccumulatorFor = Element<A> && detail::can_accumulate(type_of<A>, type_of<T>);

/// Reductions and scans of `T`s by one operation, built once for a device. Each element is
/// converted to the accumulator `A` first. A `start` comes before the first element, and counts
/// once. The same input gives the same bits on every run. A wrong expression throws CompileError,
/// and a wrong size ArgumentError.
template <Element T, AccumulatorFor<T> A = T> class Fold {
public:
    /// Builds the kernels. Threads may share the result.
    explicit Fold(const Device& device, const Operation& operation = Operation::sum())
        : raw_(device, type_of<T>, type_of<A>, operation) {}

    /// Combines all elements, and waits for the result. An empty buffer gives `start`, or else the
    /// identity.
    A reduce(const Queue& queue, const Buffer<T>& in) const { return wait_for(queue, in, {}); }
    A reduce(const Queue& queue, const Buffer<T>& in, const A& start) const {
        return wait_for(queue, in, start_of(start));
    }
    /// Like the above, but leaves the result in a buffer of one element, and doesn't wait.
    void reduce(const Queue& queue, const Buffer<T>& in, const Buffer<A>& result) const {
        raw_.reduce(queue, detail::bytes_of(in), detail::bytes_of(result), {});
    }
    void reduce(const Queue& queue, const Buffer<T>& in, const Buffer<A>& result,
                const A& start) const {
        raw_.reduce(queue, detail::bytes_of(in), detail::bytes_of(result), start_of(start));
    }

    /// Sets `out[i]` to the combination of `in[0]` to `in[i]`. The buffers have equally many
    /// elements, and may overlap.
    void inclusive_scan(const Queue& queue, const Buffer<T>& in, const Buffer<A>& out) const {
        scan(queue, in, out, {}, Scan::inclusive);
    }
    void inclusive_scan(const Queue& queue, const Buffer<T>& in, const Buffer<A>& out,
                        const A& start) const {
        scan(queue, in, out, start_of(start), Scan::inclusive);
    }
    /// Like `inclusive_scan`, but without `in[i]`. So `out[0]` is `start`, or else the identity.
    void exclusive_scan(const Queue& queue, const Buffer<T>& in, const Buffer<A>& out) const {
        scan(queue, in, out, {}, Scan::exclusive);
    }
    void exclusive_scan(const Queue& queue, const Buffer<T>& in, const Buffer<A>& out,
                        const A& start) const {
        scan(queue, in, out, start_of(start), Scan::exclusive);
    }

private:
    using Start = detail::RawFold::Start;
    using Scan = detail::RawFold::Scan;

    static Start start_of(const A& value) { return std::as_bytes(std::span(&value, 1)); }

    A wait_for(const Queue& queue, const Buffer<T>& in, Start start) const {
        const Buffer<A> result = queue.allocate<A>(1);
        raw_.reduce(queue, detail::bytes_of(in), detail::bytes_of(result), start);
        return queue.download(result).front();
    }
    void scan(const Queue& queue, const Buffer<T>& in, const Buffer<A>& out, Start start,
              Scan kind) const {
        raw_.scan(queue, detail::bytes_of(in), detail::bytes_of(out), start, kind);
    }

    detail::RawFold raw_;
};

/// Makes a Fold, and calls its `reduce` once. The accumulator is the element type of `result`, else
/// the type of `start`, else `T`.
template <Element T>
T reduce(const Queue& queue, const Buffer<T>& in, const Operation& operation = Operation::sum()) {
    return Fold<T>(queue.device(), operation).reduce(queue, in);
}
template <Element T, AccumulatorFor<T> A>
A reduce(const Queue& queue, const Buffer<T>& in, const A& start,
         const Operation& operation = Operation::sum()) {
    return Fold<T, A>(queue.device(), operation).reduce(queue, in, start);
}
template <Element T, AccumulatorFor<T> A = T>
void reduce(const Queue& queue, const Buffer<T>& in, const Buffer<A>& result,
            const Operation& operation = Operation::sum()) {
    Fold<T, A>(queue.device(), operation).reduce(queue, in, result);
}
template <Element T, AccumulatorFor<T> A>
void reduce(const Queue& queue, const Buffer<T>& in, const Buffer<A>& result,
            const std::type_identity_t<A>& start, const Operation& operation = Operation::sum()) {
    Fold<T, A>(queue.device(), operation).reduce(queue, in, result, start);
}
/// Makes a Fold that accumulates in the element type of `out`, and calls its `inclusive_scan` once.
template <Element T, AccumulatorFor<T> A = T>
void inclusive_scan(const Queue& queue, const Buffer<T>& in, const Buffer<A>& out,
                    const Operation& operation = Operation::sum()) {
    Fold<T, A>(queue.device(), operation).inclusive_scan(queue, in, out);
}
template <Element T, AccumulatorFor<T> A>
void inclusive_scan(const Queue& queue, const Buffer<T>& in, const Buffer<A>& out,
                    const std::type_identity_t<A>& start,
                    const Operation& operation = Operation::sum()) {
    Fold<T, A>(queue.device(), operation).inclusive_scan(queue, in, out, start);
}
/// Makes a Fold that accumulates in the element type of `out`, and calls its `exclusive_scan` once.
template <Element T, AccumulatorFor<T> A = T>
void exclusive_scan(const Queue& queue, const Buffer<T>& in, const Buffer<A>& out,
                    const Operation& operation = Operation::sum()) {
    Fold<T, A>(queue.device(), operation).exclusive_scan(queue, in, out);
}
template <Element T, AccumulatorFor<T> A>
void exclusive_scan(const Queue& queue, const Buffer<T>& in, const Buffer<A>& out,
                    const std::type_identity_t<A>& start,
                    const Operation& operation = Operation::sum()) {
    Fold<T, A>(queue.device(), operation).exclusive_scan(queue, in, out, start);
}

} // namespace kiln::algorithms
