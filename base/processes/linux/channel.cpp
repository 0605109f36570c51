#include "base/processes/channel.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

namespace base {
namespace {

bool wait_for(int descriptor, short events, Deadline deadline) {
    while (true) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(
            deadline - std::chrono::steady_clock::now());
        if (left.count() <= 0) {
            return false;
        }
        pollfd wanted{descriptor, events, 0};
        const auto milliseconds = static_cast<int>(std::min<std::int64_t>(left.count(), 60'000));
        if (::poll(&wanted, 1, milliseconds) > 0) {
            return true;
        }
    }
}

} // namespace

Channel::~Channel() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
    }
}

bool Channel::send_all(std::string_view bytes, Deadline deadline) const {
    while (!bytes.empty() && wait_for(descriptor_, POLLOUT, deadline)) {
        const ssize_t count =
            ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count < 0 && errno != EINTR && errno != EAGAIN) {
            return false;
        }
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    return bytes.empty();
}

std::optional<std::size_t> Channel::read_some(char* bytes, std::size_t size,
                                              Deadline deadline) const {
    while (wait_for(descriptor_, POLLIN, deadline)) {
        const ssize_t count = ::read(descriptor_, bytes, size);
        if (count >= 0 || errno != EINTR) {
            return static_cast<std::size_t>(std::max<ssize_t>(count, 0));
        }
    }
    return std::nullopt;
}

} // namespace base
