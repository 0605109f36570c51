#include "dynamic/typed_call.hpp"

#include "building_blocks/operands.hpp"
#include "dynamic/struct_source.hpp"

namespace kiln::algorithms::detail {
namespace {

using Form = kiln::dynamic::DataType::Form;

bool is_element(const kiln::dynamic::DataType& type) {
    const TypeKind kind = type.type().kind;
    return kind >= TypeKind::int8 && kind <= TypeKind::float64 && type.form() != Form::complex &&
           type.form() != Form::bytes;
}

} // namespace

Elements TypedCall::storable(const AnyBuffer& buffer) {
    return {buffer.bytes(), {buffer.element().type(), buffer.element().form() == Form::complex}};
}

ElementType TypedCall::computable(std::string_view name, const DataType& type) {
    if (is_element(type) || type.form() == Form::complex) {
        return {type.type(), type.form() == Form::complex};
    }
    if (type.fields().empty()) {
        refuse(algorithm_, in_quotes(name) + " is of " + to_string(type) +
                               ", but must be of numbers, vectors, or structs with fields");
    }
    WrittenStruct written = write_struct(algorithm_, type);
    const auto keep = [&](std::string& text) -> std::string_view {
        return *texts_.emplace_back(std::make_unique<std::string>(std::move(text)));
    };
    return {.type = type.type(), .structure = {keep(written.name), keep(written.definition)}};
}

Elements TypedCall::computable(std::string_view name, const AnyBuffer& buffer) {
    return {buffer.bytes(), computable(name, buffer.element())};
}

Elements TypedCall::element(std::string_view name, const AnyBuffer& buffer) const {
    require(is_element(buffer.element()), name, buffer, "integers, floats or vectors");
    return storable(buffer);
}

Elements TypedCall::scalar(std::string_view name, const AnyBuffer& buffer) const {
    require(is_element(buffer.element()) && buffer.element().type().width == 1, name, buffer,
            "integers or floats");
    return storable(buffer);
}

Elements TypedCall::index(std::string_view name, const AnyBuffer& buffer) const {
    const Type type = buffer.element().type();
    require(type.kind >= TypeKind::int32 && type.kind <= TypeKind::uint64 && type.width == 1, name,
            buffer, "integers of 32 or 64 bits");
    return storable(buffer);
}

Elements TypedCall::accumulator_for(const AnyBuffer& in, std::string_view name,
                                    const AnyBuffer& buffer) {
    const DataType& from = in.element();
    const DataType& to = buffer.element();
    const bool are_elements = is_element(from) && is_element(to);
    const bool are_complex = from.form() == Form::complex && to.form() == Form::complex;
    const bool holds_all = from == to || (are_elements && can_accumulate(to.type(), from.type())) ||
                           (are_complex && to.size() >= from.size());
    if (!holds_all) {
        require(/*fits=*/false, name, buffer, "a type with all the values of " + to_string(from));
    }
    return computable(name, buffer);
}

void TypedCall::require(bool fits, std::string_view name, const AnyBuffer& buffer,
                        std::string_view wanted) const {
    if (!fits) {
        refuse(algorithm_, in_quotes(name) + " has elements of " + to_string(buffer.element()) +
                               ", but must have " + std::string(wanted));
    }
}

void TypedCall::require_type(const DataType& wanted, std::string_view name,
                             const AnyBuffer& buffer) const {
    if (buffer.element() != wanted) {
        require(/*fits=*/false, name, buffer, "those of " + to_string(wanted));
    }
}

std::vector<Input> TypedCall::inputs(dynamic::Variables variables) {
    std::vector<Input> made;
    for (const auto& [name, given] : variables) {
        if (const auto* const buffer = std::get_if<AnyBuffer>(&given)) {
            made.emplace_back(name, computable(name, *buffer));
            continue;
        }
        const auto& value = std::get<kiln::dynamic::Value>(given);
        const std::vector<std::byte> bytes = convert(name, value, value.type);
        if (value.type.type() == type_of<half>) {
            half number{};
            std::ranges::copy(bytes, std::as_writable_bytes(std::span(&number, 1)).begin());
            made.emplace_back(name, number);
        } else {
            require(value.type.type().kind != TypeKind::float16, name, {value.type, {}},
                    "floats, since it is a vector");
            made.emplace_back(name, Argument::value(value.type.type(), bytes.data())).element =
                computable(name, value.type);
        }
    }
    return made;
}

Start TypedCall::start(const dynamic::Start& given, const AnyBuffer& accumulator) {
    if (given) {
        start_ = convert("start", *given, accumulator.element());
    }
    return start_;
}

std::vector<std::byte> TypedCall::convert(std::string_view name, const kiln::dynamic::Value& value,
                                          const DataType& type) const try {
    return kiln::dynamic::convert(value, type);
} catch (const ArgumentError& error) {
    refuse(algorithm_, in_quotes(name) + ": " + error.what());
}

} // namespace kiln::algorithms::detail
