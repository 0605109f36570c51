#pragma once

#include <kiln/buffer.hpp>

#include <span>
#include <utility>

namespace kiln {

/// With `write`, what the buffer held is lost. With `read`, the host must change nothing.
enum class MapAccess : std::uint8_t { read, write, read_write };

namespace detail {

class MappingState;

/// The untyped half of Mapping.
class KILN_EXPORT RawMapping : public Handle<MappingState> {
public:
    std::span<std::byte> bytes() const noexcept;
    void unmap();
};

} // namespace detail

/// A buffer's elements in host memory, as a contiguous range. Until it is unmapped or destroyed,
/// the buffer and its slices are refused for any other work.
template <Storable T> class Mapping {
public:
    using value_type = T;

    explicit Mapping(detail::RawMapping raw) : raw_(std::move(raw)) {}
    Mapping(Mapping&&) noexcept = default;
    Mapping& operator=(Mapping&&) noexcept = default;

    T* data() const noexcept { return reinterpret_cast<T*>(raw_.bytes().data()); }
    std::size_t size() const noexcept { return raw_.bytes().size() / sizeof(T); }
    T* begin() const noexcept { return data(); }
    T* end() const noexcept { return data() + size(); }
    T& operator[](std::size_t index) const { return data()[index]; }

    /// Gives the elements back to the device. It throws DeviceError where the destructor only logs.
    void unmap() { raw_.unmap(); }

private:
    detail::RawMapping raw_;
};

} // namespace kiln
