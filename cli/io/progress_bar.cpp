#include "cli/io/progress_bar.hpp"

#include "cli/io/console.hpp"

#include <fmt/core.h>

namespace kiln::cli {

ProgressBar::ProgressBar(std::string label) : label_(std::move(label)) {}

void ProgressBar::show(std::size_t done, std::size_t total) {
    constexpr std::size_t width = 30;
    const std::string filled(total == 0 ? width : width * done / total, '#');
    std::string line = fmt::format("{} [{:<{}}] {}/{}", label_, filled, width, done, total);
    if (line != shown_ && has_terminal()) {
        fmt::print(stderr, "\r{}", line);
        shown_ = std::move(line);
    }
}

void ProgressBar::clear() noexcept {
    if (!shown_.empty()) {
        static_cast<void>(std::fputs("\r\033[K", stderr));
        shown_.clear();
    }
}

} // namespace kiln::cli
