#include "base/processes/run_tool.hpp"

#include "base/processes/linux/watchdog.hpp"

namespace base {

std::optional<ToolResult> run_tool(std::vector<std::string> words,
                                   const std::filesystem::path& folder,
                                   std::chrono::milliseconds time_limit) {
    // The tool joins the watchdog's process group, which is what this command kills.
    const Watchdog watchdog("kill -s KILL 0");
    Process tool({.words = std::move(words),
                  .link = Link::output_and_errors,
                  .folder = folder,
                  .variables = {{"TMPDIR", "."}, {"LC_ALL", "C.UTF-8"}, {"LANGUAGE", std::nullopt}},
                  .group_leader = watchdog.shell()});
    std::optional<std::string> output =
        tool.channel().read_to_end(max_tool_output, after(time_limit));
    if (!output) {
        return std::nullopt;
    }
    const Ending ending = tool.wait();
    return ToolResult{ending.by_signal ? 128 + ending.number : ending.number, std::move(*output)};
}

} // namespace base
