#pragma once

#include <string_view>

namespace kiln::plugin {

/// The base of every interface between the core and a plugin.
///
/// A released interface never gains a virtual function; a new ability is a new interface, asked for
/// by name. A struct that crosses starts with its size and grows only past that size, never into
/// the padding at its end. Unless a function says otherwise it may be called from several threads
/// at once, and what it is given by pointer, reference or view is valid only during the call. An
/// object is destroyed before the one that made it, from any thread; objects that are alive when
/// the process exits may never be destroyed.
class Interface {
public:
    Interface() = default;
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    virtual ~Interface() = default;

    /// The optional interface of that name, which lives as long as this object, or null. The
    /// pointer is to that interface itself: `static_cast<Images*>(this)` for `Images::name`.
    virtual void* extension(std::string_view /*name*/) noexcept { return nullptr; }
};

} // namespace kiln::plugin
