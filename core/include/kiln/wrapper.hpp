#pragma once

#include <kiln/device.hpp>
#include <kiln/error.hpp>
#include <kiln/vec.hpp>

#include <map>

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

/// Detects a clash of generated classes. Two libraries that each wrap a `util.cl` both define the
/// class `Util`, and the linker silently keeps one. So each generated header registers its version
/// of the class here, and the class's constructor throws if there are two.
template <class Wrapper> class Versions {
public:
    /// Registers a version: `digest` is a hash of the class's text, and `file` is what was wrapped.
    /// Returns whether it is new.
    static bool note(std::uint64_t digest, const char* file) {
        return files().emplace(digest, file).second;
    }

    /// Returns `device`. Throws SourceError if the program has two versions.
    static const Device& require_one(const Device& device) {
        if (files().size() > 1) {
            throw SourceError(ErrorCode::source_unreadable,
                              "the wrappers of '" + files().begin()->second + "' and '" +
                                  files().rbegin()->second +
                                  "' differ, but their classes have one name; give one of them a "
                                  "NAMESPACE or a CLASS");
        }
        return device;
    }

private:
    static std::map<std::uint64_t, std::string>& files() {
        static auto* const never_destroyed = new std::map<std::uint64_t, std::string>;
        return *never_destroyed;
    }
};

/// Builds a wrapper's embedded sources. The caller's `options` win over the macros in `wrapped`,
/// with which the wrapper was generated. Throws as `Device::build` does.
inline Program build(const Device& device, Snapshot snapshot, const BuildOptions& wrapped,
                     BuildOptions options) {
    detail::inherit_macros(options, wrapped);
    options.self_contained = true;
    return device.build(Source::from_snapshot(std::move(snapshot)), options);
}

} // namespace kiln::wrapper
