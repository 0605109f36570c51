#pragma once

#include <set>
#include <string>

namespace kiln::cuda {

/// Collects which of the built-ins in built_ins/*.cuh a program uses.
class Library {
public:
    /// The name by which translated code calls or names something.
    std::string use(const std::string& name);
    /// The same for a built-in that is applied to each lane of a vector.
    std::string use_on_lanes(const std::string& name);

    /// The definitions of all that was used, and of no more.
    std::string text() const;

private:
    std::set<std::string> used_;
    std::set<std::string> used_on_lanes_;
};

} // namespace kiln::cuda
