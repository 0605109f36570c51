#include "backend_kit/front_end_log.hpp"

#include <fmt/core.h>

namespace kiln::kit {

void FrontEndLog::add(Severity severity, std::span<const clc::Error> messages,
                      const clc::Tokens& tokens) {
    constexpr std::size_t max_messages = 20;
    for (const clc::Error& message : messages.first(std::min(messages.size(), max_messages))) {
        const clc::Location& where = message.location;
        const std::string& file = tokens.files[where.file];
        diagnostics.push_back({severity, file, where.line, where.column, message.what()});
        text += fmt::format("{}:{}:{}: {}: {}\n", file, where.line, where.column,
                            severity == Severity::error ? "error" : "warning", message.what());
    }
}

} // namespace kiln::kit
