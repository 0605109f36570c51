#include "cli/values/npy_fields.hpp"

#include "base/text/numbers.hpp"
#include "base/text/words.hpp"
#include "cli/usage_error.hpp"
#include "cli/values/npy.hpp"

#include <fmt/format.h>

namespace kiln::cli {
namespace {

class FieldsReader {
public:
    explicit FieldsReader(std::string_view& text) : text_(text) {}

    LayoutPtr record(std::size_t depth) {
        constexpr std::size_t max_depth = 32;
        require(depth < max_depth && accept("["));
        Layout record{.kind = Layout::Kind::record};
        while (!accept("]")) {
            require(accept("("));
            const std::string name = field_name();
            require(accept(","));
            const LayoutPtr type = with_shape(at("[") ? this->record(depth + 1) : scalar(name));
            require(accept(")"));
            if (!name.empty()) {
                require(std::ranges::count(record.fields, name, &Field::name) == 0);
                record.fields.push_back({name, record.size, type});
            }
            record.size += type->size;
            require(record.size <= max_size && (accept(",") || at("]")));
        }
        return share(std::move(record));
    }

private:
    static constexpr std::size_t max_size = std::size_t{1} << 31U;

    static void require(bool holds) {
        if (!holds) {
            throw UsageError("its header is damaged");
        }
    }
    bool at(std::string_view word) {
        text_.remove_prefix(std::min(text_.find_first_not_of(' '), text_.size()));
        return text_.starts_with(word);
    }
    bool accept(std::string_view word) { return at(word) && base::take_prefix(text_, word); }

    std::string string() {
        // Python 2 wrote a u before some.
        accept("u");
        require(at("'") || at("\""));
        const std::size_t end = text_.find(text_.front(), 1);
        require(end != base::npos);
        std::string result(text_.substr(1, end - 1));
        text_.remove_prefix(end + 1);
        if (result.find_first_of("'\\") != base::npos) {
            throw UsageError(fmt::format("no struct has a field such as '{:.40}'", result));
        }
        return result;
    }

    /// A name may come after a title: ('title', 'name').
    std::string field_name() {
        if (!accept("(")) {
            return string();
        }
        string();
        require(accept(","));
        std::string name = string();
        require(accept(")"));
        return name;
    }

    LayoutPtr scalar(const std::string& field) {
        const std::string description = string();
        std::string_view code = std::string_view(description).substr(description.empty() ? 0 : 1);
        if (const std::optional<NpyScalar> known = npy_scalar(code)) {
            Layout number = *number_layout(known->kind);
            number.is_big_endian = description.starts_with('>');
            return known->is_complex ? array_layout(share(number), 2) : share(number);
        }
        // Raw bytes, and a string of them.
        const bool is_text = base::take_prefix(code, "S");
        if (is_text || base::take_prefix(code, "V")) {
            const std::optional<std::size_t> size = base::take_number(code);
            require(size && *size <= max_size && code.empty());
            return array_layout(number_layout(is_text ? TypeKind::int8 : TypeKind::uint8), *size);
        }
        throw UsageError(fmt::format("the type '{:.20}' of its field '{}' is no type of a kernel",
                                     description, field));
    }

    LayoutPtr with_shape(LayoutPtr type) {
        std::vector<std::size_t> shape;
        if (accept(",") && accept("(")) {
            while (!accept(")")) {
                const std::optional<std::size_t> extent = base::take_number(text_);
                constexpr std::size_t most_in_numpy = 64;
                require(extent && *extent <= max_size && shape.size() < most_in_numpy);
                shape.insert(shape.begin(), *extent);
                accept("L");
                accept(",");
            }
        }
        for (const std::size_t extent : shape) {
            type = array_layout(type, extent);
            require(type->size <= max_size);
        }
        return type;
    }

    std::string_view& text_;
};

/// What follows a field's name. `size` gets the bytes that this covers.
std::string type_of_field(const Layout& type, std::size_t& size) {
    std::vector<std::size_t> shape;
    const Layout* inner = &type;
    size = type.size;
    for (; inner->element; inner = inner->element.get()) {
        // The padding of a float3 can be left out only after the last one.
        const bool shows_padding = inner->is(Layout::Kind::vector) && inner != &type;
        shape.push_back(shows_padding ? inner->size / inner->element->size : inner->count);
    }
    if (type.is(Layout::Kind::vector)) {
        size = type.count * type.element->size;
    }
    const std::string element =
        inner->is_scalar() ? '\'' + npy_description({inner->scalar}) + '\'' : npy_fields(*inner);
    return shape.empty() ? element : fmt::format("{}, ({},)", element, fmt::join(shape, ", "));
}

} // namespace

LayoutPtr take_npy_fields(std::string_view& text) { return FieldsReader(text).record(0); }

std::string npy_fields(const Layout& record) {
    std::vector<Field> fields = named_fields(record);
    std::ranges::stable_sort(fields, [](const Field& a, const Field& b) {
        return a.offset != b.offset ? a.offset < b.offset : a.type->size > b.type->size;
    });
    std::vector<std::string> items;
    std::size_t end = 0;
    const auto pad_to = [&](std::size_t offset) {
        if (offset > end) {
            items.push_back(fmt::format("('', '|V{}')", offset - end));
        }
    };
    for (const Field& field : fields) {
        if (field.offset >= end) {
            pad_to(field.offset);
            std::size_t size = 0;
            items.push_back(
                fmt::format("('{}', {})", field.name, type_of_field(*field.type, size)));
            end = field.offset + size;
        }
    }
    pad_to(record.size);
    return fmt::format("[{}]", fmt::join(items, ", "));
}

void to_little_endian(const Layout& type, std::byte* value) {
    if (type.is_big_endian) {
        std::reverse(value, value + type.size);
    }
    for (std::size_t index = 0; type.size != 0 && index < type.count; ++index) {
        to_little_endian(*type.element, value + (index * type.element->size));
    }
    for (const Field& field : type.fields) {
        to_little_endian(*field.type, value + field.offset);
    }
}

} // namespace kiln::cli
