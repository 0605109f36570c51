#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace kiln::cuda {

struct ChildResult {
    /// Absent if it passed the time limit, and was killed with all that it had started.
    std::optional<int> status;
    /// Its stdout and stderr.
    std::string output;
};

/// Runs a program in `folder`, which also takes its temporary files, with no shell in between.
/// It ends with this process, however that ends. Throws a Failure if it can't be started.
ChildResult run_child(std::vector<std::string> command, const std::string& folder,
                      std::chrono::milliseconds limit);

} // namespace kiln::cuda
