// Owning a plugin's objects, whose destructors call a driver. That is not safe at every moment of a
// process's life; see base/processes/process_exit.hpp.
#pragma once

#include "base/processes/process_exit.hpp"

#include <memory>

namespace kiln::detail {

struct PluginDeleter {
    template <class Object> void operator()(Object* object) const noexcept {
        if (base::drivers_are_gone()) {
            base::abandon(object);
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

[[noreturn]] void raise_forked();

/// Comes before every call that may reach a driver.
inline void refuse_after_fork() {
    if (base::is_forked_child) [[unlikely]] {
        raise_forked();
    }
}

} // namespace kiln::detail
