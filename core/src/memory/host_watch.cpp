#include "memory/host_watch.hpp"

#include "base/bytes/digest.hpp"

namespace kiln::detail {

struct HostWatch::Upload {
    explicit Upload(std::span<const std::byte> read) : bytes(read), before(digest()) {}

    base::Digest digest() const {
        return base::Digest::of({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    /// Only the first call looks at the bytes.
    bool was_disturbed() {
        std::call_once(once, [&] { has_changed = digest() != before; });
        return has_changed;
    }

    std::span<const std::byte> bytes;
    base::Digest before;
    std::once_flag once;
    bool has_changed = false;
};

HostWatch::~HostWatch() {
    for (const std::weak_ptr<Upload>& known : uploads_) {
        if (const auto upload = known.lock(); upload && !base::drivers_are_gone()) {
            upload->was_disturbed();
        }
    }
}

void HostWatch::note_upload(const QueueState& queue, std::span<const std::byte> bytes) {
    Checker& checker = *queue.checker();
    checker.note(queue.id(), history_, {.area = area_of(bytes), .action = "upload"});
    if (checker.is_exempt(queue.id()) || checker.has_unfinished_write(history_, area_of(bytes))) {
        return;
    }
    const auto upload = std::make_shared<Upload>(bytes);
    queue.leave_evidence([upload](const Checker::Read&) {
        const CheckFinding finding{
            .check = Check::queues,
            .message = fmt::format(
                "the host changes a host buffer of {} bytes before it has waited for its upload",
                upload->bytes.size())};
        return upload->was_disturbed() ? std::vector{finding} : std::vector<CheckFinding>();
    });
    const std::lock_guard lock(mutex_);
    std::erase_if(uploads_, std::mem_fn(&std::weak_ptr<Upload>::expired));
    uploads_.push_back(upload);
}

/// From here on, a change may be the download's.
void HostWatch::note_download(const QueueState& queue, std::span<const std::byte> bytes) {
    queue.checker()->note(queue.id(), history_,
                          {.area = area_of(bytes), .writes = true, .action = "download"});
    const std::lock_guard lock(mutex_);
    for (const std::weak_ptr<Upload>& known : uploads_) {
        if (const auto upload = known.lock();
            upload && area_of(upload->bytes).overlaps(area_of(bytes))) {
            upload->was_disturbed();
        }
    }
}

} // namespace kiln::detail
