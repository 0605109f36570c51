#include "base/text/plain_text.hpp"

namespace base {

std::optional<std::string> why_not_text(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return "it is UTF-16 or UTF-32 text; save it as UTF-8";
    }
    if (bytes.find('\0') != std::string_view::npos) {
        return "it holds a NUL byte, so it is binary or UTF-16; save it as UTF-8 text";
    }
    return std::nullopt;
}

void normalize_text(std::string& text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) {
        text.erase(0, byte_order_mark.size());
    }
    if (text.find('\r') != std::string::npos) {
        std::size_t kept = 0;
        for (std::size_t at = 0; at < text.size(); ++at) {
            const bool is_return = text[at] == '\r';
            if (!is_return || text[at + 1] != '\n') {
                text[kept++] = is_return ? '\n' : text[at];
            }
        }
        text.resize(kept);
    }
    if (!text.ends_with('\n')) {
        text += '\n';
    }
}

std::string_view line_of(std::string_view text, std::size_t number) {
    for (; number > 1 && !text.empty(); --number) {
        const std::size_t end = text.find('\n');
        text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    }
    return number == 1 ? text.substr(0, text.find('\n')) : std::string_view();
}

} // namespace base
