// A public object such as kiln::Queue is a handle: a shared pointer to a state, such as QueueState,
// that only the library knows. `state_of(queue)` leads from one to the other.
#pragma once

#include <kiln/detail/handle.hpp>

#include <memory>
#include <utility>

namespace kiln::detail {

[[noreturn]] void throw_empty_handle();

/// The library's way into the public handles.
struct Access {
    /// Throws ArgumentError for an empty handle.
    template <class State> static const std::shared_ptr<State>& share(const Handle<State>& handle) {
        if (!handle.state_) [[unlikely]] {
            throw_empty_handle();
        }
        return handle.state_;
    }

    /// Null for an empty handle.
    template <class State> static State* peek(const Handle<State>& handle) noexcept {
        return handle.state_.get();
    }

    template <class State, class Pointer> static void assign(Handle<State>& handle, Pointer state) {
        handle.state_ = std::move(state);
    }

    template <class Public, class Pointer> static Public make(Pointer state) {
        Public handle;
        assign(handle, std::move(state));
        return handle;
    }

    template <class Config> static auto& origins(Config& config) { return config.origins_; }
};

template <class State> State& state_of(const Handle<State>& handle) {
    return *Access::share(handle);
}

} // namespace kiln::detail
