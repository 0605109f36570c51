#include "host/driver/thread_variables.hpp"

#include "base/threads/per_thread.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <functional>
#include <memory>

namespace kiln::host {
namespace {

/// Where a thread has each variable, by its number. No number is given twice, so those of a program
/// that is gone are never looked at.
struct VariablePlaces : std::vector<void*> {};

std::size_t number_of(kiln_host::ThreadVariable& variable) {
    static std::atomic<std::size_t> last = 0;
    const std::atomic_ref number(variable.number);
    if (std::size_t none = 0; number.load(std::memory_order_relaxed) == none) {
        number.compare_exchange_strong(none, ++last);
    }
    return number.load(std::memory_order_relaxed);
}

} // namespace

ThreadVariables::ThreadVariables(const kiln_host::Services& others) : Services(others) {
    // NOLINTBEGIN(cppcoreguidelines-pro-type-static-cast-downcast): no other object has these
    thread_variable = [](const Services* own, kiln_host::ThreadVariable* variable) noexcept {
        return static_cast<const ThreadVariables*>(own)->find(*variable);
    };
    is_thread_variable = [](const Services* own, const void* pointer) noexcept {
        return static_cast<const ThreadVariables*>(own)->contains(pointer);
    };
    // NOLINTEND(cppcoreguidelines-pro-type-static-cast-downcast)
}

void* ThreadVariables::find(kiln_host::ThreadVariable& variable) const {
    auto& places = base::per_thread<VariablePlaces>();
    const std::size_t number = number_of(variable);
    if (number >= places.size()) {
        places.resize(number + 1);
    }
    if (places[number] == nullptr) {
        places[number] = allocate(variable);
    }
    return places[number];
}

void* ThreadVariables::allocate(const kiln_host::ThreadVariable& variable) const {
    // No two threads share a line of the cache.
    const std::size_t alignment = std::max<std::size_t>(variable.alignment, 64);
    std::size_t room = variable.size + (2 * alignment);
    const std::lock_guard lock(mutex_);
    void* place = blocks_.emplace_back(room).data();
    std::align(alignment, variable.size, place, room);
    if (variable.first_value != nullptr) {
        std::memcpy(place, variable.first_value, variable.size);
    }
    return place;
}

bool ThreadVariables::contains(const void* pointer) const {
    const std::lock_guard lock(mutex_);
    return std::ranges::any_of(blocks_, [&](const std::vector<std::byte>& block) {
        return std::less_equal<const void*>()(block.data(), pointer) &&
               std::less<const void*>()(pointer, block.data() + block.size());
    });
}

} // namespace kiln::host
