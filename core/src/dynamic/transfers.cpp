// Buffers and transfers whose types are only known at run time. Each function checks what the
// compiler would, and then does what the template does.
#include "dynamic/untyped.hpp"
#include "errors/raise.hpp"

namespace kiln {
namespace {

using dynamic::DataType;

bool is_bytes(const DataType& type) { return type.form() == DataType::Form::bytes; }

/// What is checked against an image's format. An array of its channels counts as those.
Type pixel_part_of(const DataType& element) {
    if (element.form() == DataType::Form::array) {
        return pixel_part_of(element.element());
    }
    return is_bytes(element) ? Type{TypeKind::none} : element.type();
}

/// The size of the elements that both sides have.
std::size_t common_size(const DataType& from, const DataType& to) {
    if (from != to && !is_bytes(from) && !is_bytes(to)) {
        detail::raise(ErrorCode::invalid_argument, "can't copy elements of {} to those of {}{}",
                      to_string(from), to_string(to),
                      to_string(from) == to_string(to) ? ", whose padding differs" : "");
    }
    return std::max(from.size(), to.size());
}

const Box* pointer_to(const std::optional<Box>& box) { return box ? &*box : nullptr; }

} // namespace

void detail::Untyped::copy(const Queue& queue, const dynamic::Side& from, const dynamic::Side& to,
                           const Box* box) {
    const auto is_host = [](const dynamic::Side& side) {
        return side.buffer_ == nullptr && side.image_ == nullptr;
    };
    if (is_host(from) && is_host(to)) {
        raise(ErrorCode::invalid_argument, "one side of a copy must be a buffer or an image");
    }
    if (to.is_read_only_) {
        raise(ErrorCode::invalid_argument, "can't download into memory that is read-only");
    }
    if (from.image_ != nullptr && to.image_ != nullptr && box == nullptr) {
        return queue.copy(*from.image_, *to.image_);
    }
    const std::size_t element_size = common_size(from.element_, to.element_);
    const auto side_of = [&](const dynamic::Side& side) {
        return TransferSide{.host = side.host_,
                            .pinned = side.pinned_ != nullptr ? &side.pinned_->raw() : nullptr,
                            .buffer = side.buffer_ != nullptr ? &side.buffer_->raw() : nullptr,
                            .image = side.image_,
                            .element_size = element_size,
                            .element = pixel_part_of(side.element_)};
    };
    queue.move_sides(side_of(from), side_of(to), box);
}

namespace dynamic {

using detail::Untyped;

AnyBuffer::AnyBuffer(DataType element, Buffer<std::byte> bytes)
    : element_(std::move(element)), bytes_(std::move(bytes)) {
    bytes_.raw().require_whole_elements(element_.size());
}

AnyBuffer AnyBuffer::slice(std::size_t first, std::size_t count) const {
    return {element_, Buffer<std::byte>(bytes_.raw().slice(first, count, element_.size()))};
}

AnyBuffer allocate(const Queue& queue, const DataType& element, std::size_t count) {
    return {element, Buffer<std::byte>(Untyped::allocate(queue, count, element.size()))};
}

AnyBuffer variable(const Program& program, std::string_view name, const DataType& element) {
    return {element, Buffer<std::byte>(Untyped::variable(program, name, element.type()))};
}

Image create_image(const Queue& queue, const AnyBuffer& buffer, ImageFormat format) {
    return Untyped::image_of(queue, buffer.bytes().raw(), pixel_part_of(buffer.element()), format);
}

Side::Side(DataType element, const void* data, std::size_t count)
    : element_(std::move(element)), is_read_only_(true) {
    if (count > PTRDIFF_MAX / element_.size() || (data == nullptr && count != 0)) {
        detail::raise(ErrorCode::invalid_argument, "there are no {} elements of {} at {}", count,
                      to_string(element_), data == nullptr ? "a null pointer" : "any address");
    }
    host_ = {static_cast<const std::byte*>(data), count * element_.size()};
}

Side::Side(DataType element, void* data, std::size_t count)
    : Side(std::move(element), static_cast<const void*>(data), count) {
    is_read_only_ = false;
}

Side::Side(DataType element, const HostBuffer<std::byte>& pinned)
    : element_(std::move(element)), pinned_(&pinned) {
    if (pinned.size() % element_.size() != 0) {
        detail::raise(ErrorCode::invalid_argument, "{} bytes don't make whole elements of {}",
                      pinned.size(), to_string(element_));
    }
}

void copy(const Queue& queue, const Side& from, const Side& to, const std::optional<Box>& box) {
    Untyped::copy(queue, from, to, pointer_to(box));
}

void fill(const Queue& queue, const AnyBuffer& to, const Value& value,
          const std::optional<Box>& box) {
    const std::vector<std::byte> pattern = convert(value, to.element());
    if (box) {
        Untyped::fill(queue, {.buffer = &to.bytes().raw(), .element_size = pattern.size()},
                      {.host = pattern, .element_size = pattern.size()}, &*box);
    } else {
        Untyped::fill(queue, to.bytes().raw(), pattern);
    }
}

void fill(const Queue& queue, const Image& to, const Value& value, const std::optional<Box>& box) {
    const std::vector<std::byte> pattern = convert(value, value.type);
    const ImageFormat format = to.format();
    if (pattern.size() != format.pixel_size() && pattern.size() != format.channel().size) {
        detail::raise(ErrorCode::invalid_argument,
                      "can't fill an image of {} {} with a {}; give one channel or one pixel",
                      to_string(format.channels), to_string(format.type), to_string(value.type));
    }
    Untyped::fill(
        queue, {.image = &to},
        {.host = pattern, .element_size = pattern.size(), .element = pixel_part_of(value.type)},
        pointer_to(box));
}

void copy(const Graph& graph, const AnyBuffer& from, const AnyBuffer& to) {
    Untyped::copy(graph, from.bytes().raw(), to.bytes().raw(),
                  common_size(from.element(), to.element()));
}

void fill(const Graph& graph, const AnyBuffer& to, const Value& value) {
    Untyped::fill(graph, to.bytes().raw(), convert(value, to.element()));
}

} // namespace dynamic
} // namespace kiln
