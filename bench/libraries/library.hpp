#pragma once

#include "bench.hpp"
#include "libraries/problems.hpp"

#include <kiln/queue.hpp>

#include <functional>

namespace bench {

using Bytes = kiln::Buffer<std::byte>;

/// Another library's algorithms on Kiln's queue and buffers. Each function does its planning, and
/// returns what queues one run. Failures throw std::runtime_error, and a missing algorithm Skipped.
class Library {
public:
    struct Run {
        std::string name;
        std::function<void()> queue;
    };

    Library() = default;
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    virtual ~Library() = default;

    virtual Run prepare(const ArrayProblem<Bytes>& problem) = 0;
    /// One plan at a time. An inverse real transform may overwrite its input.
    virtual Run fft(const FourierProblem& problem, const Bytes& in, const Bytes& out) = 0;
    virtual Run matmul(const ProductProblem& problem, const Bytes& a, const Bytes& b,
                       const Bytes& c) = 0;
};

/// CUB, Thrust, cuFFT and cuBLAS.
std::unique_ptr<Library> make_nvidia_library(const kiln::Queue& queue);
/// Boost.Compute, clFFT and CLBlast.
std::unique_ptr<Library> make_opencl_library(const kiln::Queue& queue);
Library::Run prepare_with_boost(const kiln::Queue& queue, const ArrayProblem<Bytes>& problem);

/// The one for the device's backend. Throws Skipped if there is none.
std::unique_ptr<Library> library_for(const Setup& setup);

} // namespace bench
