#include "cli/values/argument_value.hpp"

#include "cli/io/console.hpp"
#include "cli/usage_error.hpp"
#include "cli/values/counts.hpp"
#include "cli/values/image_value.hpp"
#include "cli/values/npy.hpp"

#include <fmt/core.h>

#include <cstring>

namespace kiln::cli {
namespace {

std::optional<std::size_t> count_after(std::string_view prefix, std::string_view text) {
    return text.starts_with(prefix) ? std::optional(parse_count(text.substr(prefix.size())))
                                    : std::nullopt;
}

/// Copies items of `from_size` bytes into items of `to_size`. A vector of three has the size of
/// four on a device, but not in a file.
std::vector<std::byte> repack(const std::vector<std::byte>& bytes, std::size_t from_size,
                              std::size_t to_size) {
    const std::size_t count = bytes.size() / from_size;
    std::vector<std::byte> result(count * to_size);
    for (std::size_t index = 0; index < count; ++index) {
        std::memcpy(&result[index * to_size], &bytes[index * from_size],
                    std::min(from_size, to_size));
    }
    return result;
}

} // namespace

ArgumentValue::ArgumentValue(const Queue& queue, const Parameter& parameter, std::string_view text,
                             LayoutSource layout)
    : element_(parameter.element.size != 0 ? parameter.element : type_of<std::byte>),
      is_numeric_(parameter.element.kind > TypeKind::none &&
                  parameter.element.kind != TypeKind::structure),
      takes_any_type_(parameter.element.kind <= TypeKind::none), layout_(std::move(layout)) {
    host_layout_.kind = is_numeric_ ? element_.kind : TypeKind::uint8;
    if (!parameter.checked() && !text.starts_with('@') && text != "null") {
        throw UsageError("its type is not known, so it only takes @FILE.npy");
    }
    switch (parameter.kind) {
    case ParameterKind::value:
        argument_ = make_value(text);
        break;
    case ParameterKind::buffer:
        argument_ = text == "null" ? Argument(nullptr) : make_buffer(queue, text);
        break;
    case ParameterKind::local:
        if (const auto count = count_after("local:", text)) {
            argument_ = Argument::local(element_, *count);
            break;
        }
        throw UsageError("it takes local:COUNT");
    case ParameterKind::image:
        argument_ = image_ = make_image(queue, parameter, text, host_layout_);
        break;
    case ParameterKind::sampler:
        argument_ = parse_sampler(text);
        break;
    default:
        throw UsageError("such a parameter can't be given on the command line");
    }
}

Array ArgumentValue::read_array(std::string_view text) const {
    if (!is_numeric_ && !takes_any_type_) {
        return read_structs(text, layout_);
    }
    if (!text.starts_with('@')) {
        if (!is_numeric_) {
            throw UsageError("its type is no number, so its bytes must come from @FILE.npy");
        }
        return parse_array(text, host_layout_.kind);
    }
    Array array = load_npy(std::string(text.substr(1)));
    if (is_numeric_ && (array.kind != host_layout_.kind || array.record)) {
        throw UsageError(
            fmt::format("'{}' {}", text.substr(1), conversion_advice(array, host_layout_.kind)));
    }
    // No vector may straddle two rows.
    const std::size_t row =
        array.shape.size() > 1 ? array.shape.back() * (array.is_complex ? 2 : 1) : element_.width;
    const bool has_whole_vectors = element_.width == 3 ? row == 3 : row % element_.width == 0;
    if (!has_whole_vectors) {
        throw UsageError(fmt::format("the last dimension of '{}' must be {}{}", text.substr(1),
                                     element_.width == 3 ? "" : "a multiple of ", element_.width));
    }
    return array;
}

std::vector<std::byte> ArgumentValue::device_bytes(const Array& array) const {
    const std::size_t given_size =
        is_numeric_ ? scalar_size(element_.kind) * element_.width : element_.size;
    if (array.bytes.size() % given_size != 0) {
        throw UsageError(fmt::format("its elements have {} values each, but it got {}",
                                     given_size / scalar_size(array.kind), array.scalar_count()));
    }
    return repack(array.bytes, given_size, element_.size);
}

Argument ArgumentValue::make_value(std::string_view text) {
    const std::vector<std::byte> bytes = device_bytes(read_array(text));
    if (bytes.size() != element_.size && !takes_any_type_) {
        throw UsageError(
            fmt::format("it takes one element, but got {}", bytes.size() / element_.size));
    }
    Type type = element_;
    type.kind = is_numeric_ ? type.kind : TypeKind::structure;
    type.size = static_cast<std::uint32_t>(bytes.size());
    return Argument::value(type, bytes.data());
}

Argument ArgumentValue::make_buffer(const Queue& queue, std::string_view text) {
    if (const auto count = count_after("zeros:", text)) {
        if (*count > SIZE_MAX / element_.size) {
            throw UsageError("that is more memory than there can be");
        }
        buffer_ = queue.allocate<std::byte>(*count * element_.size);
        queue.fill(buffer_, std::byte{0});
        host_layout_.shape = {*count};
        lacks_layout_ = !is_numeric_ && !takes_any_type_;
        if (const std::size_t lanes = is_numeric_ ? element_.width : element_.size; lanes > 1) {
            host_layout_.shape.push_back(lanes);
        }
    } else if (text.starts_with('[') || text.starts_with('@')) {
        host_layout_ = read_array(text);
        buffer_ = queue.upload(device_bytes(host_layout_));
        host_layout_.bytes = {};
        if (text.starts_with('[') && element_.width > 1) {
            host_layout_.shape = {host_layout_.shape.front() / element_.width, element_.width};
        }
    } else {
        throw UsageError(fmt::format("it takes {}, @FILE.npy, zeros:COUNT or null",
                                     is_numeric_ ? "[1,2,3]" : "a JSON list of objects"));
    }
    return Argument::buffer(element_, buffer_);
}

Array ArgumentValue::download(const Queue& queue) const {
    Array array = host_layout_;
    array.bytes = image_ ? queue.download<std::byte>(image_) : queue.download(buffer_);
    if (element_.width == 3) {
        array.bytes = repack(array.bytes, element_.size, scalar_size(element_.kind) * 3);
    }
    if (array.bytes.empty() && array.shape.empty()) {
        array.shape = {0};
    }
    try {
        if (const LayoutPtr layout = lacks_layout_ ? layout_() : nullptr) {
            array.shape.resize(1);
            set_layout(array, layout);
        }
    } catch (const UsageError& error) {
        // The kernel has run, and its result must not be lost.
        print_diagnostics(std::array{Diagnostic{
            .severity = Severity::warning,
            .message = fmt::format("a buffer of structs is given as bytes; {}", error.what())}});
    }
    return array;
}

} // namespace kiln::cli
