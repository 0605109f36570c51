#pragma once

#include <kiln/device.hpp>

#include <functional>
#include <optional>

namespace kiln::algorithms {

/// One way to build and launch a kernel.
struct Candidate {
    /// They win over those of the problem's options.
    std::map<std::string, Define> defines{};
    /// Left out, Kiln picks one.
    Extent local{};
    /// Left out, the problem's own.
    Extent global{};
};

/// Every choice of one value for each macro and of one local size. The first is that of the first
/// values.
std::vector<Candidate> combinations(const std::map<std::string, std::vector<Define>>& defines,
                                    const std::vector<Extent>& locals = {});

/// Such as "-DTILE=16 --local 16,16".
std::string to_string(const Candidate& candidate);

/// A launch, and the ways to try it.
struct TuningProblem {
    Source source;
    std::string kernel{};
    Range range{};
    std::vector<Argument> arguments{};
    /// The first is the reference: it must work, and the others must give its output.
    std::vector<Candidate> candidates{};
    BuildOptions options{};
    /// How far a floating value may be from the reference's, as a share of the largest that the
    /// reference wrote to that buffer. All else must be equal.
    double tolerance = 1e-5;
    /// Names the problem's size. Left empty, that is the range, the sizes of the buffers,
    /// images and local memory, and the integer arguments.
    std::string size{};
    /// Tunes even if a result is remembered.
    bool again = false;
    /// Called before each candidate, and at the end.
    std::function<void(std::size_t done, std::size_t total)> progress{};
};

/// What became of one candidate.
struct Trial {
    Candidate candidate{};
    /// The median of the device's times, or of the host's where the device's timers give 0.
    double seconds = 0;
    /// Why it was dropped; else empty.
    std::string failure{};
};

/// The outcome of a tuning.
struct Tuned {
    Candidate best{};
    /// Ready for `queue.launch(kernel, range, ...)`.
    Kernel kernel{};
    Range range{};
    /// One for each candidate, in their order.
    std::vector<Trial> trials{};
    bool remembered = false;
};

/// Times the candidates, and remembers the fastest for this device, source and size. It leaves the
/// arguments as they were. Threads that tune on one device take turns. Throws what the reference
/// throws.
Tuned tune(const Queue& queue, const TuningProblem& problem);

/// What `tune` would return without timing anything, if there is such a result.
std::optional<Tuned> find_tuned(const Device& device, const TuningProblem& problem);

} // namespace kiln::algorithms
