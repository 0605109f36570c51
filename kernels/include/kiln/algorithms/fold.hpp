#pragma once

#include <kiln/algorithms/element.hpp>

#include <memory>
#include <string>

namespace kiln::algorithms {

/// How to combine two values: OpenCL C expressions, in which `T` is their type. On a vector, the
/// four that are given here work on each channel.
struct Operation {
    /// In terms of `a` and `b`, of which `a` comes first. It must be associative.
    std::string expression{};
    /// What changes no value that it is combined with. It may use `LOWEST` and `HIGHEST`.
    std::string identity{};
    /// Lets Kiln swap `a` and `b`, which is quicker.
    bool commutes = false;

    static Operation sum() { return {"a + b", "0", true}; }
    static Operation product() { return {"a * b", "1", true}; }
    /// Both pass over a NaN.
    static Operation minimum() { return {"MIN(a, b)", "HIGHEST", true}; }
    static Operation maximum() { return {"MAX(a, b)", "LOWEST", true}; }
};

namespace detail {

/// The untyped half of Fold.
class RawFold {
public:
    RawFold(const Device& device, Type element, const Operation& operation);

    void reduce(const Queue& queue, const Bytes& in, const Bytes& result) const;
    void scan(const Queue& queue, const Bytes& in, const Bytes& out, bool inclusive) const;

private:
    class Plan;
    std::shared_ptr<const Plan> plan_;
};

} // namespace detail

/// Reductions and scans by one operation, built once for a device. The same input gives the same
/// bits on every run. A wrong expression throws CompileError, and a wrong size ArgumentError.
template <Element T> class Fold {
public:
    explicit Fold(const Device& device, const Operation& operation = Operation::sum())
        : raw_(device, type_of<T>, operation) {}

    /// Waits for the result. That of an empty buffer is the identity.
    T reduce(const Queue& queue, const Buffer<T>& in) const {
        const Buffer<T> result = queue.allocate<T>(1);
        reduce(queue, in, result);
        return queue.download(result).front();
    }
    /// Leaves it in a buffer of one element, and doesn't wait.
    void reduce(const Queue& queue, const Buffer<T>& in, const Buffer<T>& result) const {
        raw_.reduce(queue, detail::bytes_of(in), detail::bytes_of(result));
    }

    /// `out[i]` combines `in[0]` to `in[i]`. The two have the same size, and may overlap.
    void inclusive_scan(const Queue& queue, const Buffer<T>& in, const Buffer<T>& out) const {
        raw_.scan(queue, detail::bytes_of(in), detail::bytes_of(out), true);
    }
    /// The same without `in[i]`, so `out[0]` is the identity.
    void exclusive_scan(const Queue& queue, const Buffer<T>& in, const Buffer<T>& out) const {
        raw_.scan(queue, detail::bytes_of(in), detail::bytes_of(out), false);
    }

private:
    detail::RawFold raw_;
};

/// Each makes a Fold for one call.
template <Element T>
T reduce(const Queue& queue, const Buffer<T>& in, const Operation& operation = Operation::sum()) {
    return Fold<T>(queue.device(), operation).reduce(queue, in);
}
template <Element T>
void reduce(const Queue& queue, const Buffer<T>& in, const Buffer<T>& result,
            const Operation& operation = Operation::sum()) {
    Fold<T>(queue.device(), operation).reduce(queue, in, result);
}
template <Element T>
void inclusive_scan(const Queue& queue, const Buffer<T>& in, const Buffer<T>& out,
                    const Operation& operation = Operation::sum()) {
    Fold<T>(queue.device(), operation).inclusive_scan(queue, in, out);
}
template <Element T>
void exclusive_scan(const Queue& queue, const Buffer<T>& in, const Buffer<T>& out,
                    const Operation& operation = Operation::sum()) {
    Fold<T>(queue.device(), operation).exclusive_scan(queue, in, out);
}

} // namespace kiln::algorithms
