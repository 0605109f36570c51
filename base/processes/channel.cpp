// The part of channel.hpp that is the same on every system.
#include "base/processes/channel.hpp"

#include "base/bytes/fields.hpp"

#include <algorithm>
#include <array>

namespace base {

Deadline after(std::chrono::milliseconds time) {
    // A longer time could overflow the clock.
    constexpr std::chrono::milliseconds longest = std::chrono::years(1);
    return std::chrono::steady_clock::now() + std::min(time, longest);
}

bool Channel::send(std::string_view message, Deadline deadline) const {
    return send_all(ByteWriter().number(message.size()).bytes(), deadline) &&
           send_all(message, deadline);
}

std::optional<std::string> Channel::read_exactly(std::size_t size, Deadline deadline) const {
    std::string bytes(size, '\0');
    for (std::size_t filled = 0; filled < size;) {
        const std::size_t count = read_some(&bytes[filled], size - filled, deadline).value_or(0);
        if (count == 0) {
            return std::nullopt;
        }
        filled += count;
    }
    return bytes;
}

std::optional<std::string> Channel::read_to_end(std::size_t limit, Deadline deadline) const {
    std::string bytes;
    std::array<char, 4096> chunk{};
    while (const auto count = read_some(chunk.data(), chunk.size(), deadline)) {
        if (*count == 0) {
            return bytes;
        }
        bytes.append(chunk.data(), std::min(*count, limit - bytes.size()));
    }
    return std::nullopt;
}

std::optional<std::string> Channel::receive(Deadline deadline) const {
    constexpr std::size_t max_size = std::size_t{1} << 32U;
    const std::optional<std::string> head = read_exactly(sizeof(std::uint64_t), deadline);
    const std::size_t size = head ? ByteReader(*head).number() : SIZE_MAX;
    return size < max_size ? read_exactly(size, deadline) : std::nullopt;
}

} // namespace base
