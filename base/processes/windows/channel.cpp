#include "base/processes/channel.hpp"

#include "base/files/windows/system.hpp"

#include <algorithm>

namespace base {
namespace {

/// Starts a read or a write with `call`, and waits for it. Gives the number of bytes, which is 0 if
/// the other end is gone, or nothing if the time is up.
template <class Call, class Bytes>
std::optional<std::size_t> transfer(const Call& call, HANDLE pipe, Bytes bytes, std::size_t size,
                                    Deadline deadline) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left.count() <= 0) {
        return std::nullopt;
    }
    const OwnedHandle done = own(::CreateEventW(nullptr, TRUE, FALSE, nullptr));
    OVERLAPPED request{};
    request.hEvent = done.get();
    const auto piece = static_cast<DWORD>(std::min(size, std::size_t{1} << 20U));
    if (call(pipe, bytes, piece, nullptr, &request) == 0 && ::GetLastError() != ERROR_IO_PENDING) {
        return 0;
    }
    const auto patience = static_cast<DWORD>(std::min<std::int64_t>(left.count(), INFINITE));
    if (::WaitForSingleObject(done.get(), patience) != WAIT_OBJECT_0) {
        ::CancelIoEx(pipe, &request);
    }
    DWORD count = 0;
    if (::GetOverlappedResult(pipe, &request, &count, TRUE) == 0) {
        return ::GetLastError() == ERROR_OPERATION_ABORTED ? std::nullopt
                                                           : std::optional<std::size_t>(0);
    }
    // An empty write is no end.
    return count != 0 ? count : transfer(call, pipe, bytes, size, deadline);
}

} // namespace

Channel::~Channel() {
    if (descriptor_ != -1) {
        ::CloseHandle(as_handle(descriptor_));
    }
}

bool Channel::send_all(std::string_view bytes, Deadline deadline) const {
    while (!bytes.empty()) {
        const std::optional<std::size_t> count =
            transfer(::WriteFile, as_handle(descriptor_), bytes.data(), bytes.size(), deadline);
        if (count.value_or(0) == 0) {
            return false;
        }
        bytes.remove_prefix(*count);
    }
    return true;
}

std::optional<std::size_t> Channel::read_some(char* bytes, std::size_t size,
                                              Deadline deadline) const {
    return transfer(::ReadFile, as_handle(descriptor_), bytes, size, deadline);
}

} // namespace base
