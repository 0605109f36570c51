#include "boundary/handle_table.hpp"

#include "boundary/failure.hpp"
#include "boundary/stable_array.hpp"

#include <mutex>

namespace kiln::c {

static_assert(sizeof(kiln_handle) == 8, "a handle has 64 bits");

/// Each has a cache line of its own, so that threads with different handles don't slow each other.
struct alignas(64) Slot {
    /// The upper half of the slot's last handle, then the bit `is_live`, then the number of
    /// Borrows.
    std::atomic<std::uint64_t> state = 0;
    std::unique_ptr<Entry> entry;
    std::uint32_t index = 0;
    Slot* next_free = nullptr;
};

namespace {

constexpr std::uint64_t lower_half = 0xffff'ffff;
constexpr std::uint64_t is_live = std::uint64_t{1} << 31U;
constexpr std::uint64_t last_generation = 0xff'ffff;

constexpr std::uint64_t generation_of(std::uint64_t bits) { return bits >> 32U & last_generation; }

struct HandleTable {
    StableArray<Slot> slots;
    std::atomic<std::size_t> live = 0;
    /// Guards `first_free` and the growth of `slots`.
    std::mutex mutex;
    Slot* first_free = nullptr;
};

/// It is never destroyed, so handles may be used while the process exits.
HandleTable& handle_table() {
    static HandleTable& table = *new HandleTable; // NOLINT(*-avoid-non-const-global-variables)
    return table;
}

std::uint64_t bits_of(kiln_handle handle) { return reinterpret_cast<std::uintptr_t>(handle); }

Slot* slot_of(kiln_handle handle) {
    return handle_table().slots.find(static_cast<std::uint32_t>(bits_of(handle)));
}

bool holds(std::uint64_t state, kiln_handle handle) {
    return state >> 31U == (bits_of(handle) | is_live) >> 31U;
}

Slot& take_free_slot() {
    HandleTable& table = handle_table();
    const std::lock_guard lock(table.mutex);
    if (table.first_free != nullptr) {
        return *std::exchange(table.first_free, table.first_free->next_free);
    }
    const auto number = [&](Slot& slot) { slot.index = table.slots.size(); };
    return *table.slots.find(table.slots.append(number));
}

std::string name_of(Kind kind) {
    constexpr std::array names{"config", "runtime",     "device",  "target", "resolver",
                               "lookup", "source",      "options", "future", "program",
                               "kernel", "bundle",      "queue",   "event",  "graph",
                               "buffer", "host_buffer", "mapping", "image"};
    static_assert(names.size() == static_cast<std::size_t>(Kind::image));
    return kind == Kind::owner
               ? "the owner of a struct"
               : std::string("a kiln_") + names.at(static_cast<std::size_t>(kind) - 1);
}

std::string what_is(kiln_handle handle) {
    if (handle == nullptr) {
        return "null";
    }
    const Kind kind = kind_of(handle);
    const Slot* const slot = slot_of(handle);
    const std::uint64_t state = slot != nullptr ? slot->state.load() : 0;
    if (holds(state, handle)) {
        return name_of(kind);
    }
    const std::uint64_t generation = generation_of(bits_of(handle));
    const bool was_handed_out = kind >= Kind::config && kind <= Kind::owner && generation != 0 &&
                                generation <= generation_of(state);
    return was_handed_out ? name_of(kind) + " that has been released" : "no handle of Kiln's";
}

} // namespace

Borrow::Borrow(kiln_handle handle, Kind kind, std::string_view parameter) {
    if (Slot* const slot = kind_of(handle) == kind ? slot_of(handle) : nullptr) {
        std::uint64_t state = slot->state.load(std::memory_order_relaxed);
        while (holds(state, handle)) {
            if (slot->state.compare_exchange_weak(state, state + 1, std::memory_order_acquire)) {
                slot_ = slot;
                entry_ = slot->entry.get();
                return;
            }
        }
    }
    const bool is_a_kind = kind >= Kind::config && kind <= Kind::owner;
    reject_handle(handle, parameter, is_a_kind ? name_of(kind) : "a handle");
}

void Borrow::leave(Slot& slot) noexcept {
    const std::uint64_t state = slot.state.fetch_sub(1, std::memory_order_acq_rel) - 1;
    if ((state & lower_half) != 0) {
        return;
    }
    // Outside the lock: a destructor may wait for the device, and may call the application.
    slot.entry.reset();
    if (generation_of(state) != last_generation) {
        HandleTable& table = handle_table();
        const std::lock_guard lock(table.mutex);
        slot.next_free = std::exchange(table.first_free, &slot);
    }
}

void* add_handle(Kind kind, std::unique_ptr<Entry> entry) {
    Slot& slot = take_free_slot();
    slot.entry = std::move(entry);
    const std::uint64_t generation = generation_of(slot.state.load()) + 1;
    const std::uint64_t upper_half = static_cast<std::uint64_t>(kind) << 56U | generation << 32U;
    ++handle_table().live;
    slot.state.store(upper_half | is_live, std::memory_order_release);
    return reinterpret_cast<void*>(upper_half | slot.index); // NOLINT(performance-no-int-to-ptr)
}

void release_handle(kiln_handle handle) {
    const Borrow borrow(handle, kind_of(handle), "handle");
    const bool was_live = (slot_of(handle)->state.fetch_and(~is_live) & is_live) != 0;
    if (!was_live) {
        reject_handle(handle, "handle", name_of(kind_of(handle)));
    }
    --handle_table().live;
}

std::size_t handle_count() noexcept { return handle_table().live; }

void reject_handle(kiln_handle handle, std::string_view parameter, std::string_view wanted) {
    throw Failure("'" + std::string(parameter) + "' must be " + std::string(wanted) + ", but is " +
                      what_is(handle),
                  KILN_ERROR_INVALID_HANDLE);
}

} // namespace kiln::c
