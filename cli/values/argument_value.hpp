#pragma once

#include "cli/values/struct_value.hpp"

#include <kiln/queue.hpp>

#include <optional>

namespace kiln::cli {

/// The VALUE of one NAME=VALUE, typed by its parameter and ready to launch with.
class ArgumentValue {
public:
    /// Throws UsageError.
    ArgumentValue(const Queue& queue, const Parameter& parameter, std::string_view text,
                  LayoutSource layout);

    const Argument& argument() const { return argument_; }
    /// What a buffer or an image holds now, in the shape that it was given in.
    Array download(const Queue& queue) const;

private:
    Argument make_value(std::string_view text);
    Argument make_buffer(const Queue& queue, std::string_view text);
    Array read_array(std::string_view text) const;
    std::vector<std::byte> device_bytes(const Array& array) const;

    /// The parameter's own type, or a byte where it has none.
    Type element_;
    /// Whether `element_` is a number or a vector of them; if not, values are structs or bytes.
    bool is_numeric_;
    /// For a void pointer, or a parameter whose type is not known.
    bool takes_any_type_;
    LayoutSource layout_;
    /// It is a buffer of structs, which was made with no need for their fields.
    bool lacks_layout_ = false;
    /// The type and shape that `download` gives. It holds no bytes.
    Array host_layout_;
    Buffer<std::byte> buffer_;
    Image image_;
    Argument argument_ = nullptr;
};

} // namespace kiln::cli
