#pragma once

#include <kiln/algorithms/tuner.hpp>

#include <filesystem>

namespace kiln::algorithms::detail {

/// Such as "16,16".
std::string extent_text(const Extent& extent);

/// Whether a candidate worked but has no time, so that it would win over every other.
inline bool lacks_time(const Trial& trial) { return trial.failure.empty() && trial.seconds <= 0; }

struct TuningResult {
    std::vector<Trial> trials;
    /// Of the winner's build, in which a macro may name other headers than in the reference's.
    std::string best_source_digest;
};

/// The file that remembers the trials of one problem on one device; see docs/compatibility.md.
class TuningRecord {
public:
    /// `source_digest` is that of the reference's build.
    TuningRecord(const Device& device, const TuningProblem& problem,
                 const std::string& source_digest);

    /// Nothing unless the file is whole, has a time for each candidate that worked, and is about
    /// these very sources, candidates and tolerance.
    std::optional<TuningResult> load() const;
    /// A failure is a warning.
    void store(const TuningResult& result) const;

private:
    Device device_;
    const TuningProblem& problem_;
    /// As JSON text, from which the file's name is made.
    std::string subject_;
    /// Empty if the cache is off.
    std::filesystem::path file_;
};

} // namespace kiln::algorithms::detail
