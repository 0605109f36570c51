#include "cli/values/struct_value.hpp"

#include "base/text/words.hpp"
#include "cli/io/files.hpp"
#include "cli/usage_error.hpp"
#include "cli/values/npy.hpp"
#include "cli/values/struct_conversion.hpp"
#include "cli/values/struct_json.hpp"

#include <fmt/core.h>

namespace kiln::cli {
namespace {

Array structs_from_text(std::string_view text, const LayoutPtr& type) {
    const bool is_vector = type->is(Layout::Kind::vector);
    Array array = is_vector && text.find('{') == std::string_view::npos
                      ? parse_array(text, type->element->scalar)
                      : parse_structs(text, type);
    if (array.bytes.size() % type->size != 0) {
        throw UsageError(fmt::format("its elements have {} values each, but it got {}", type->count,
                                     array.scalar_count()));
    }
    array.shape = {array.bytes.size() / type->size};
    set_layout(array, type);
    return array;
}

Array structs_from_npy(const std::string& path, const LayoutSource& layout) {
    Array array = load_npy(path);
    if (!array.record && array.kind == TypeKind::uint8) {
        return array;
    }
    const LayoutPtr type = layout();
    try {
        if (array.record) {
            array = convert_structs(array, type);
            set_layout(array, type);
            return array;
        }
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("'{}' doesn't fit: {}", path, error.what()));
    }
    if (!type->is(Layout::Kind::vector)) {
        throw UsageError(fmt::format("'{}' {}", path, bytes_advice(array)));
    }
    if (array.kind != type->element->scalar) {
        throw UsageError(
            fmt::format("'{}' {}", path, conversion_advice(array, type->element->scalar)));
    }
    if (array.is_complex ||
        (array.shape.size() > 1 && type->count > 1 && array.shape.back() != type->count)) {
        throw UsageError(fmt::format("the last dimension of '{}' must be {}", path, type->count));
    }
    return array;
}

} // namespace

Array read_structs(std::string_view text, const LayoutSource& layout) {
    if (!text.starts_with('@')) {
        return structs_from_text(text, layout());
    }
    const std::string path(text.substr(1));
    try {
        return base::lower_case(path).ends_with(".json")
                   ? structs_from_text(read_file(path), layout())
                   : structs_from_npy(path, layout);
    } catch (const std::system_error& error) {
        throw UsageError(error.what());
    }
}

void set_layout(Array& array, const LayoutPtr& type) {
    const bool is_vector = type->is(Layout::Kind::vector);
    array.record = is_vector ? nullptr : type;
    if (is_vector) {
        array.kind = type->element->scalar;
        array.shape.push_back(type->count);
    }
}

} // namespace kiln::cli
