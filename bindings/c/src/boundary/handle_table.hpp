// The table behind the handles. A handle is never dereferenced: its 64 bits are
//
//     | kind: 8 | generation: 24 | slot: 32 |
//
// and it is valid while that slot has the same kind and generation. Each new object in a slot gets
// the next generation, so a released handle never comes to mean another object. A call that uses a
// handle counts itself in the slot, and the object is destroyed when the last such call has left.
#pragma once

#include <kiln/c/handles.h>

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

namespace kiln::c {

/// What a handle stands for. None is 0, so no address of the application's looks like a handle.
enum class Kind : std::uint8_t {
    config = 1,
    runtime,
    device,
    target,
    resolver,
    lookup,
    source,
    options,
    future,
    program,
    kernel,
    bundle,
    queue,
    event,
    graph,
    buffer,
    host_buffer,
    mapping,
    image,
    owner, ///< Of a struct that a call has handed out.
};

/// What the table holds.
struct Entry {
    virtual ~Entry() = default;
};

struct Slot;

/// One call's use of a handle, which keeps its entry alive.
class Borrow {
public:
    Borrow() = default;
    /// Throws Failure, which names the `parameter`, unless `handle` is a live one of that kind.
    Borrow(kiln_handle handle, Kind kind, std::string_view parameter);
    Borrow(Borrow&& other) noexcept
        : slot_(std::exchange(other.slot_, nullptr)), entry_(other.entry_) {}
    Borrow& operator=(Borrow&& other) noexcept {
        std::swap(slot_, other.slot_);
        std::swap(entry_, other.entry_);
        return *this;
    }
    ~Borrow() {
        if (slot_ != nullptr) {
            leave(*slot_);
        }
    }

    Entry& entry() const noexcept { return *entry_; }

private:
    static void leave(Slot& slot) noexcept;

    Slot* slot_ = nullptr;
    Entry* entry_ = nullptr;
};

/// Puts an entry in the table, and returns its handle.
void* add_handle(Kind kind, std::unique_ptr<Entry> entry);

/// Ends a handle's life. Throws Failure unless it is a live one.
void release_handle(kiln_handle handle);

/// The number of live handles.
std::size_t handle_count() noexcept;

/// The kind that a handle claims to be of, which may be none of Kind's.
inline Kind kind_of(kiln_handle handle) noexcept {
    return static_cast<Kind>(reinterpret_cast<std::uintptr_t>(handle) >> 56U);
}

/// Throws Failure, which says what `handle` is in place of what is `wanted`, such as "a
/// kiln_queue".
[[noreturn]] void reject_handle(kiln_handle handle, std::string_view parameter,
                                std::string_view wanted);

} // namespace kiln::c
