#include "errors/raise.hpp"
#include "launch/number.hpp"

#include <kiln/dynamic/data_type.hpp>

#include <algorithm>
#include <cstring>
#include <set>

namespace kiln::dynamic {
namespace {

template <class... Arguments>
[[noreturn]] void refuse_type(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
    detail::raise(ErrorCode::invalid_argument, text, std::forward<Arguments>(arguments)...);
}

Type struct_type(std::size_t size) {
    if (size == 0 || size > UINT32_MAX) {
        refuse_type("no type has {} bytes", size);
    }
    return {TypeKind::structure, 1, static_cast<std::uint32_t>(size)};
}

Type number_type(TypeKind scalar, std::size_t lanes) {
    if (scalar_size(scalar) == 0) {
        refuse_type("{} is not the kind of a number", static_cast<unsigned>(scalar));
    }
    const bool is_vector = lanes == 2 || lanes == 3 || lanes == 4 || lanes == 8 || lanes == 16;
    if (lanes != 1 && (!is_vector || scalar == TypeKind::boolean)) {
        refuse_type("there is no vector of {} {}s", lanes, to_string(scalar));
    }
    return {scalar, static_cast<std::uint8_t>(lanes),
            static_cast<std::uint32_t>(scalar_size(scalar) * (lanes == 3 ? 4 : lanes))};
}

} // namespace

DataType::DataType(Form form, Type type, std::vector<Field> parts)
    : form_(form), type_(type),
      parts_(parts.empty() ? nullptr
                           : std::make_shared<const std::vector<Field>>(std::move(parts))) {}

DataType::DataType(Type type)
    : DataType(type.kind == TypeKind::structure ? structure(type.size, {})
                                                : number(type.kind, type.width)) {
    if (type_ != type) {
        refuse_type("a {} has {} bytes, not {}", to_string(*this), size(), type.size);
    }
}

DataType DataType::number(TypeKind scalar, std::size_t lanes) {
    return {Form::number, number_type(scalar, lanes), {}};
}

DataType DataType::complex(TypeKind part) {
    if (part != TypeKind::float32 && part != TypeKind::float64) {
        refuse_type("the parts of a complex number are floats or doubles");
    }
    return {Form::complex, number_type(part, 2), {}};
}

DataType DataType::enumeration(TypeKind integer) {
    if (integer < TypeKind::boolean || integer > TypeKind::uint64) {
        refuse_type("an enum is stored as an integer");
    }
    return {Form::enumeration, number_type(integer, 1), {}};
}

DataType DataType::array(const DataType& element, std::size_t count) {
    if (count > UINT32_MAX) {
        refuse_type("no type has {} elements", count);
    }
    return {Form::array, struct_type(element.size() * count), {{.type = element}}};
}

DataType DataType::structure(std::size_t size, std::vector<Field> fields) {
    std::set<std::string_view> names;
    for (const Field& field : fields) {
        if (field.offset > size || field.type.size() > size - field.offset) {
            refuse_type("the field '{}' at byte {} doesn't fit in a struct of {} bytes", field.name,
                        field.offset, size);
        }
        if (!field.name.empty() && !names.insert(field.name).second) {
            refuse_type("a struct has two fields '{}'", field.name);
        }
    }
    std::ranges::stable_sort(fields, {}, &Field::offset);
    return {Form::structure, struct_type(size), std::move(fields)};
}

std::span<const DataType::Field> DataType::fields() const noexcept {
    return form_ == Form::structure && parts_ ? std::span(*parts_) : std::span<const Field>();
}

DataType DataType::element() const {
    return form_ == Form::array ? parts_->front().type : DataType();
}

bool DataType::operator==(const DataType& other) const noexcept {
    return form_ == other.form_ && type_ == other.type_ &&
           (parts_ == other.parts_ || (parts_ && other.parts_ && *parts_ == *other.parts_));
}

std::string to_string(const DataType& type) {
    const Type plain = type.type();
    switch (type.form()) {
    case DataType::Form::bytes:
        return "byte";
    case DataType::Form::number:
        return to_string(plain.kind) + (plain.width > 1 ? std::to_string(plain.width) : "");
    case DataType::Form::complex:
        return fmt::format("complex {}", to_string(plain.kind));
    case DataType::Form::enumeration:
        return fmt::format("enum of {}", to_string(plain.kind));
    case DataType::Form::array: {
        std::string extents;
        DataType inner = type;
        for (; inner.form() == DataType::Form::array; inner = inner.element()) {
            extents += fmt::format("[{}]", inner.size() / inner.element().size());
        }
        return to_string(inner) + extents;
    }
    case DataType::Form::structure:
        break;
    }
    std::string fields;
    for (const DataType::Field& field : type.fields()) {
        fields += to_string(field.type) + (field.name.empty() ? "" : " ") + field.name + "; ";
    }
    return fields.empty() ? fmt::format("struct of {} bytes", type.size())
                          : "struct { " + fields + '}';
}

std::vector<std::byte> convert(const Value& value, const DataType& type) {
    if (value.data == nullptr) {
        refuse_type("a value needs its bytes");
    }
    const auto* const given = static_cast<const std::byte*>(value.data);
    if (value.type == type) {
        return {given, given + type.size()};
    }
    const detail::ArgumentView view{detail::ArgumentKind::value, value.type.type(), given, nullptr};
    detail::ScalarSlot slot{};
    if (type.type().width != 1 || !detail::convert_number(view, type.type().kind, slot)) {
        const std::string number = detail::number_text(view);
        refuse_type("the {}{}{} can't be converted to {}", to_string(value.type),
                    number.empty() ? "" : " ", number, to_string(type));
    }
    return {slot.bytes.data(), slot.bytes.data() + type.size()};
}

} // namespace kiln::dynamic
