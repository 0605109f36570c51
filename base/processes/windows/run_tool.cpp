#include "base/processes/run_tool.hpp"

#include "base/processes/process.hpp"
#include "base/text/words.hpp"

namespace base {

std::optional<ToolResult> run_tool(std::vector<std::string> words,
                                   const std::filesystem::path& folder,
                                   std::chrono::milliseconds time_limit) {
    Process tool({.words = std::move(words),
                  .link = Link::output_and_errors,
                  .folder = folder,
                  // 1033 is English, to Microsoft's tools.
                  .variables = {{"TMP", "."},
                                {"TEMP", "."},
                                {"TMPDIR", "."},
                                {"LC_ALL", "C"},
                                {"LANGUAGE", std::nullopt},
                                {"VSLANG", "1033"}}});
    std::optional<std::string> output =
        tool.channel().read_to_end(max_tool_output, after(time_limit));
    if (!output) {
        return std::nullopt;
    }
    replace_all(*output, "\r\n", "\n");
    return ToolResult{tool.wait().number, std::move(*output)};
}

} // namespace base
