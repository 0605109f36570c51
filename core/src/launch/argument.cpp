// Arguments whose types are only known at run time.
#include "errors/raise.hpp"

#include <kiln/argument.hpp>

#include <vector>

namespace kiln {

using detail::ArgumentKind;

Argument::Argument(ArgumentKind kind, Type type, std::shared_ptr<const void> data)
    : view_{.kind = kind, .type = type, .data = data.get(), .type_name = nullptr},
      owner_(std::move(data)) {}

Argument Argument::value(Type type, const void* data) {
    if (data == nullptr || type.size == 0) {
        detail::raise(ErrorCode::invalid_argument, "a value needs a size and its bytes");
    }
    const auto* const first = static_cast<const std::byte*>(data);
    const auto bytes = std::make_shared<std::vector<std::byte>>(first, first + type.size);
    // A scalar is read by its kind, whatever size was claimed for it.
    bytes->resize(std::max(bytes->size(), sizeof(double)));
    return {ArgumentKind::value, type, {bytes, bytes->data()}};
}

Argument Argument::buffer(Type element, const Buffer<std::byte>& bytes) {
    bytes.raw().require_whole_elements(element.size);
    return {ArgumentKind::buffer, element, std::make_shared<detail::RawBuffer>(bytes.raw())};
}

Argument Argument::local(Type element, std::size_t count) {
    return {ArgumentKind::local, element, std::make_shared<std::size_t>(count)};
}

std::span<const std::byte> Argument::value_bytes() const noexcept {
    return {static_cast<const std::byte*>(view_.data),
            view_.kind == ArgumentKind::value ? view_.type.size : 0};
}

Buffer<std::byte> Argument::buffer_bytes() const {
    return Buffer<std::byte>(view_.kind == ArgumentKind::buffer
                                 ? *static_cast<const detail::RawBuffer*>(view_.data)
                                 : detail::RawBuffer());
}

Image Argument::image() const {
    return view_.kind == ArgumentKind::image ? *static_cast<const Image*>(view_.data) : Image();
}

std::size_t Argument::local_count() const noexcept {
    return view_.kind == ArgumentKind::local ? *static_cast<const std::size_t*>(view_.data) : 0;
}

} // namespace kiln
