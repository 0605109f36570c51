#pragma once

#include <kiln/queue.hpp>

#include <complex>
#include <functional>

namespace bench {

/// Another library's algorithms on Kiln's queue and buffers. Each function does its planning, and
/// returns what queues one run. Failures throw std::runtime_error, and a missing algorithm Skipped.
class Library {
public:
    using Floats = kiln::Buffer<float>;
    using Complexes = kiln::Buffer<std::complex<float>>;
    struct Run {
        std::string name;
        std::function<void()> queue;
    };

    Library() = default;
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    virtual ~Library() = default;

    virtual Run sum(const Floats& in, const Floats& result) = 0;
    virtual Run inclusive_sum(const Floats& in, const Floats& out) = 0;
    virtual Run fft(const Complexes& in, const Complexes& out, std::size_t length) = 0;
    /// Of square matrices.
    virtual Run matmul(const Floats& a, const Floats& b, const Floats& c, std::size_t size) = 0;
};

/// CUB, cuFFT and cuBLAS.
std::unique_ptr<Library> make_nvidia_library(const kiln::Queue& queue);
/// Boost.Compute and clFFT.
std::unique_ptr<Library> make_opencl_library(const kiln::Queue& queue);

} // namespace bench
