#pragma once

#include <kiln/algorithms/tuner.hpp>

#include <filesystem>

namespace kiln::algorithms::detail {

/// Such as "16,16".
std::string extent_text(const Extent& extent);

/// The file that remembers the trials of one problem on one device; see docs/compatibility.md.
class TuningRecord {
public:
    /// `source_digest` is that of the reference's build.
    TuningRecord(const Device& device, const TuningProblem& problem, std::string source_digest);

    /// Nothing unless the file is whole, and is about these very sources, candidates and tolerance.
    std::optional<std::vector<Trial>> load() const;
    /// A failure is a warning.
    void store(const std::vector<Trial>& trials) const;

private:
    Device device_;
    const TuningProblem& problem_;
    std::string source_digest_;
    /// What the file's name is made from.
    std::vector<std::string> subject_;
    /// Empty if the cache is off.
    std::filesystem::path file_;
};

} // namespace kiln::algorithms::detail
