#include "core/types/layout.hpp"

#include <fmt/core.h>

namespace kiln::types {

LayoutPtr share(Layout layout) { return std::make_shared<const Layout>(std::move(layout)); }

LayoutPtr number_layout(TypeKind scalar) {
    const std::size_t size = scalar_size(scalar);
    return share({.kind = Layout::Kind::number, .size = size, .alignment = size, .scalar = scalar});
}

LayoutPtr pointer_layout() {
    Layout pointer = *number_layout(TypeKind::uint64);
    pointer.kind = Layout::Kind::pointer;
    return share(std::move(pointer));
}

LayoutPtr array_layout(const LayoutPtr& element, std::size_t count) {
    return share({.kind = Layout::Kind::array,
                  .size = element->size * count,
                  .alignment = element->alignment,
                  .element = element,
                  .count = count});
}

LayoutPtr vector_layout(TypeKind scalar, std::size_t lanes) {
    const std::size_t size = scalar_size(scalar) * (lanes == 3 ? 4 : lanes);
    return share({.kind = Layout::Kind::vector,
                  .size = size,
                  .alignment = size,
                  .element = number_layout(scalar),
                  .count = lanes});
}

std::vector<Field> named_fields(const Layout& record) {
    std::vector<Field> fields;
    for (const Field& field : record.fields) {
        if (field.name.empty()) {
            for (Field& inner : named_fields(*field.type)) {
                inner.offset += field.offset;
                fields.push_back(std::move(inner));
            }
        } else if (field.type->size != 0) {
            fields.push_back(field);
        }
    }
    return fields;
}

bool overlap(const Field& a, const Field& b) {
    return a.offset < b.offset + b.type->size && b.offset < a.offset + a.type->size;
}

std::string describe(const Layout& layout) {
    std::string extents;
    const Layout* inner = &layout;
    for (; inner->is(Layout::Kind::array); inner = inner->element.get()) {
        extents += fmt::format("[{}]", inner->count);
    }
    if (inner->is(Layout::Kind::vector)) {
        return fmt::format("{}{}{}", to_string(inner->element->scalar), inner->count, extents);
    }
    if (inner->is(Layout::Kind::record)) {
        return (extents.empty() ? "a struct" : "struct") + extents;
    }
    return to_string(inner->scalar) + extents;
}

} // namespace kiln::types
