#pragma once

#include <string>

namespace kiln::cli {

/// One line on stderr that shows how far some work is. It shows nothing unless that is a terminal.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    void show(std::size_t done, std::size_t total);
    /// Call it before other output.
    void clear() noexcept;

private:
    std::string label_;
    std::string shown_;
};

} // namespace kiln::cli
