#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace base {

/// What a tool writes beyond this is dropped.
inline constexpr std::size_t max_tool_output = std::size_t{16} << 20U;

struct ToolResult {
    /// The exit status, or 128 plus the signal.
    int status = 0;
    /// Its output and its errors.
    std::string output;
};

/// Runs a tool such as a compiler in `folder`, which also takes its temporary files. Its messages
/// are in English. It and all that it starts end with this process, however that ends.
///
/// The result is absent if it was killed at `time_limit`. Throws std::system_error if it can't be
/// started.
std::optional<ToolResult> run_tool(std::vector<std::string> words,
                                   const std::filesystem::path& folder,
                                   std::chrono::milliseconds time_limit);

} // namespace base
