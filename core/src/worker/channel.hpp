#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace kiln::detail {

/// One end of the socket between a runtime and a worker, which carries whole messages.
class Channel {
public:
    using Deadline = std::chrono::steady_clock::time_point;
    /// Where a worker finds its end.
    static constexpr int worker_descriptor = 3;

    explicit Channel(int descriptor) : descriptor_(descriptor) {}
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel();

    /// Each gives false or nothing if the other end is gone, or the time is up.
    bool send(std::string_view message, Deadline deadline) const;
    std::optional<std::string> receive(Deadline deadline) const;

private:
    bool wait_for(short events, Deadline deadline) const;
    bool send_all(std::string_view bytes, Deadline deadline) const;
    std::optional<std::string> receive_exactly(std::size_t size, Deadline deadline) const;

    int descriptor_;
};

} // namespace kiln::detail
