#include "worker/channel.hpp"

#include "cache/bytes.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

namespace kiln::detail {

Channel::~Channel() { ::close(descriptor_); }

bool Channel::wait_for(short events, Deadline deadline) const {
    while (true) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(
            deadline - std::chrono::steady_clock::now());
        pollfd wanted{descriptor_, events, 0};
        if (left.count() <= 0) {
            return false;
        }
        if (::poll(&wanted, 1, static_cast<int>(std::min<std::int64_t>(left.count(), 60'000))) >
            0) {
            return true;
        }
    }
}

bool Channel::send_all(std::string_view bytes, Deadline deadline) const {
    while (!bytes.empty() && wait_for(POLLOUT, deadline)) {
        const ssize_t count =
            ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count < 0 && errno != EINTR && errno != EAGAIN) {
            return false;
        }
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    return bytes.empty();
}

bool Channel::send(std::string_view message, Deadline deadline) const {
    return send_all(ByteWriter().number(message.size()).bytes(), deadline) &&
           send_all(message, deadline);
}

std::optional<std::string> Channel::receive_exactly(std::size_t size, Deadline deadline) const {
    std::string bytes(size, '\0');
    for (std::size_t filled = 0; filled < size;) {
        if (!wait_for(POLLIN, deadline)) {
            return std::nullopt;
        }
        const ssize_t count = ::recv(descriptor_, &bytes[filled], size - filled, 0);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return std::nullopt;
        }
        filled += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    }
    return bytes;
}

std::optional<std::string> Channel::receive(Deadline deadline) const {
    constexpr std::size_t max_size = std::size_t{1} << 32U;
    const std::optional<std::string> head = receive_exactly(sizeof(std::uint64_t), deadline);
    const std::size_t size = head ? ByteReader(*head).number() : SIZE_MAX;
    return size < max_size ? receive_exactly(size, deadline) : std::nullopt;
}

} // namespace kiln::detail
