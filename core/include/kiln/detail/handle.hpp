#pragma once

#include <memory>

namespace kiln::detail {

struct Access;

/// What all handles share. A default-constructed or moved-from one throws ArgumentError when used.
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
