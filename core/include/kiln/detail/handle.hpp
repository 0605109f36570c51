#pragma once

#include <memory>

namespace kiln::detail {

/// How the library itself reaches a handle's private state.
struct Access;
/// How <kiln/dynamic.hpp> reaches the private functions behind the templates.
struct Untyped;

/// The base of Device, Queue, Kernel and the like. A handle is a shared pointer to state inside the
/// library, so copies are cheap and refer to the same thing. Using a default-constructed or
/// moved-from one throws ArgumentError.
template <class State> class Handle {
public:
    /// False for a handle that refers to nothing.
    explicit operator bool() const noexcept { return state_ != nullptr; }
    /// Whether both refer to the same thing.
    friend bool operator==(const Handle&, const Handle&) = default;

private:
    friend struct Access;
    std::shared_ptr<State> state_;
};

} // namespace kiln::detail
