#pragma once

#include <functional>
#include <list>
#include <memory>

namespace kiln::detail {

/// Work that must end before drivers shut down: runs `action` when the process exits, ahead of all
/// static destructors, unless this object is gone by then. `action` may be run more than once.
class ExitAction {
public:
    explicit ExitAction(std::function<void()> action);
    ExitAction(const ExitAction&) = delete;
    ExitAction& operator=(const ExitAction&) = delete;
    ~ExitAction();

private:
    std::list<std::function<void()>>::iterator position_;
};

/// Call after a driver has started, and so has registered its own exit handlers.
void note_driver_started();

/// Set in a child that was forked after a driver had started. Their threads and their connections
/// to the hardware don't come along, so any call could hang.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): every launch reads it
inline bool is_forked_child = false;

[[noreturn]] void raise_forked();
inline void refuse_after_fork() {
    if (is_forked_child) [[unlikely]] {
        raise_forked();
    }
}

/// Whether a driver may have shut down already, or was left behind by a fork.
bool drivers_are_gone() noexcept;

/// Keeps `object` reachable for good, so that leak checkers stay quiet.
void abandon(const void* object) noexcept;

struct PluginDeleter {
    template <class Object> void operator()(Object* object) const noexcept {
        if (drivers_are_gone()) {
            abandon(object);
        } else {
            delete object;
        }
    }
};

/// Owns an object of a plugin. Late in the process's exit it lets go without calling the driver.
template <class Object> using PluginPtr = std::unique_ptr<Object, PluginDeleter>;

template <class Object> PluginPtr<Object> adopt(std::unique_ptr<Object> object) {
    return PluginPtr<Object>(object.release());
}

} // namespace kiln::detail
