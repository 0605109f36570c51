#pragma once

#include <kiln/buffer.hpp>

#include <span>
#include <utility>

namespace kiln {

/// What the host will do with a mapped buffer. With `write`, the buffer's earlier contents are
/// lost. With `read`, the host must change nothing.
enum class MapAccess : std::uint8_t { read, write, read_write };

namespace detail {

class MappingState;

/// The part of Mapping that doesn't depend on the element type.
class KILN_EXPORT RawMapping : public Handle<MappingState> {
public:
    std::span<std::byte> bytes() const noexcept;
    void unmap();
};

} // namespace detail

/// A buffer's elements in host memory, as a contiguous range; see `Queue::map`. Until it is
/// unmapped or destroyed, Kiln refuses any other work on the buffer and its slices.
template <Storable T> class Mapping {
public:
    using value_type = T;

    explicit Mapping(detail::RawMapping raw) : raw_(std::move(raw)) {}
    Mapping(Mapping&&) noexcept = default;
    Mapping& operator=(Mapping&&) noexcept = default;

    /// Access to the elements, as for a std::span. It is valid until they are unmapped.
    T* data() const noexcept { return reinterpret_cast<T*>(raw_.bytes().data()); }
    std::size_t size() const noexcept { return raw_.bytes().size() / sizeof(T); }
    T* begin() const noexcept { return data(); }
    T* end() const noexcept { return data() + size(); }
    T& operator[](std::size_t index) const { return data()[index]; }

    /// Gives the elements back to the device. Throws DeviceError if that fails; the destructor
    /// unmaps too, but only logs a failure.
    void unmap() { raw_.unmap(); }

private:
    detail::RawMapping raw_;
};

} // namespace kiln
