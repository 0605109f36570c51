#include "base/processes/windows/command_line.hpp"

#include "base/files/windows/system.hpp"

namespace base {

std::wstring command_line(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        line += line.empty() ? "\"" : " \"";
        // Backslashes only escape where a quote follows them.
        std::size_t backslashes = 0;
        for (const char c : word) {
            line.append(c == '"' ? backslashes + 1 : 0, '\\');
            line += c;
            backslashes = c == '\\' ? backslashes + 1 : 0;
        }
        line.append(backslashes, '\\').append("\"");
    }
    return widen(line);
}

} // namespace base
