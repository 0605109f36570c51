#pragma once

#include <kiln/device.hpp>
#include <kiln/vec.hpp>

/// The parameter types of the classes that `kiln wrap` generates. Each borrows what it is given for
/// the length of the call.
namespace kiln::wrapper {

/// For a scalar. An integer parameter takes no floating value, and the launch checks its range.
template <class T> class Number : public detail::BorrowedArgument {
public:
    template <class Given>
        requires(std::integral<Given> || (std::floating_point<Given> && std::floating_point<T>))
    Number(const Given& value) : BorrowedArgument{detail::view_of(value)} {}
};

/// For a pointer to global or constant memory, where `T` may be `void`.
template <class T> class Pointer : public detail::BorrowedArgument {
public:
    template <class Given>
        requires(std::is_void_v<T> || std::is_same_v<Given, T> ||
                 std::is_same_v<Given, typename detail::LaneOf<T>::Type>)
    Pointer(const Buffer<Given>& buffer) : BorrowedArgument{detail::view_of(buffer)} {}
    Pointer(std::nullptr_t null) : BorrowedArgument{detail::view_of(null)} {}
};

/// For a pointer to local memory.
template <class T> class LocalPointer : public detail::BorrowedArgument {
public:
    template <class Given>
        requires(std::is_void_v<T> || std::is_same_v<Given, T> ||
                 std::is_same_v<Given, typename detail::LaneOf<T>::Type>)
    LocalPointer(const LocalMemory<Given>& memory) : BorrowedArgument{detail::view_of(memory)} {}
};

/// Builds the snapshot. The caller's `options` win over the macros that it was wrapped with.
inline Program build(const Device& device, Snapshot snapshot, const BuildOptions& wrapped,
                     BuildOptions options) {
    detail::inherit_macros(options, wrapped);
    options.self_contained = true;
    return device.build(Source::from_snapshot(std::move(snapshot)), options);
}

} // namespace kiln::wrapper
