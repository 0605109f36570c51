#include "compiler/tree/type.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace clc {
namespace {

struct ScalarFacts {
    std::string_view name;
    std::size_t size;
    bool is_signed;
};

constexpr std::array<ScalarFacts, 12> scalars{{{"bool", 1, false},
                                               {"char", 1, true},
                                               {"uchar", 1, false},
                                               {"short", 2, true},
                                               {"ushort", 2, false},
                                               {"int", 4, true},
                                               {"uint", 4, false},
                                               {"long", 8, true},
                                               {"ulong", 8, false},
                                               {"half", 2, true},
                                               {"float", 4, true},
                                               {"double", 8, true}}};

constexpr std::size_t pointer_size = 8;

const ScalarFacts& facts(Scalar scalar) { return scalars.at(static_cast<std::size_t>(scalar)); }

std::size_t round_up(std::size_t value, std::size_t step) {
    return (value + step - 1) / step * step;
}

std::string qualifiers(const QualifiedType& type) {
    constexpr std::array<const char*, 5> spaces{"", "global ", "constant ", "local ", "generic "};
    return std::string(spaces.at(static_cast<std::size_t>(type.space))) +
           (type.is_const ? "const " : "") + (type.is_volatile ? "volatile " : "");
}

std::string record_name(const Record& record) {
    if (record.name.empty()) {
        return record.is_union ? "union" : "struct";
    }
    return record.name;
}

} // namespace

std::size_t size_of(Scalar scalar) { return facts(scalar).size; }
bool is_floating(Scalar scalar) { return scalar >= Scalar::float16; }
bool is_signed(Scalar scalar) { return facts(scalar).is_signed; }
std::string_view name_of(Scalar scalar) { return facts(scalar).name; }

Scalar integer_of_size(std::size_t size, bool is_signed) {
    // After `boolean`, Scalar has the signed and then the unsigned integer of each size.
    return static_cast<Scalar>((std::countr_zero(size) * 2) + (is_signed ? 1 : 2));
}

bool is_vector_width(std::size_t lanes) {
    return lanes == 2 || lanes == 3 || lanes == 4 || lanes == 8 || lanes == 16;
}

void Record::lay_out(std::size_t max_field_alignment, std::size_t requested_alignment) {
    for (Field& field : fields) {
        std::size_t own = field.packed ? 1 : alignment_of(field.type);
        own = std::max(own, field.requested_alignment);
        if (max_field_alignment != 0) {
            own = std::min(own, max_field_alignment);
        }
        const std::size_t natural = alignment_of({innermost(field.type).type});
        const std::size_t unpacked =
            std::max({natural, alignment_of(field.type), field.requested_alignment});
        is_packed = is_packed || own < unpacked;
        const bool is_pointer = field.type->is(Type::Kind::pointer);
        holds_long_long = holds_long_long || (!is_pointer && depends_on_long_long(field.type));
        field.alignment = own;
        field.offset = is_union ? 0 : round_up(size, own);
        size = std::max(size, field.offset + size_of(field.type).value_or(0));
        alignment = std::max(alignment, own);
    }
    alignment = std::max(alignment, requested_alignment);
    size = round_up(size, alignment);
    complete = true;
}

const QualifiedType& innermost(const QualifiedType& type) {
    return type->is(Type::Kind::array) ? innermost(type->element) : type;
}

bool is_read_only(const QualifiedType& type) {
    return innermost(type).is_const || innermost(type).space == AddressSpace::constant;
}

bool is_within(AddressSpace from, AddressSpace to) {
    return from == to || (to == AddressSpace::generic && from != AddressSpace::constant);
}

bool depends_on_long_long(const QualifiedType& type) {
    if (type->is(Type::Kind::pointer) || type->is(Type::Kind::array)) {
        return depends_on_long_long(type->element);
    }
    return type.is_long_long || (type->is(Type::Kind::record) && type->record->holds_long_long);
}

bool is_same(const Type& first, const Type& second) {
    if (first.record != nullptr && second.record != nullptr) {
        return &first.record->original() == &second.record->original();
    }
    if (first.kind != second.kind || first.element.type == nullptr) {
        return &first == &second;
    }
    const QualifiedType& one = first.element;
    const QualifiedType& other = second.element;
    const auto have_one_type = [](const Parameter& left, const Parameter& right) {
        return is_same(*left.type.type, *right.type.type);
    };
    const bool qualified_alike = one.space == other.space && one.is_const == other.is_const &&
                                 one.is_volatile == other.is_volatile;
    return (qualified_alike || first.is(Type::Kind::function)) && first.length == second.length &&
           is_same(*one.type, *other.type) &&
           std::ranges::equal(first.parameters, second.parameters, have_one_type);
}

bool is_compatible(const Type& first, const Type& second) {
    if (!first.is(Type::Kind::array) || !second.is(Type::Kind::array)) {
        return is_same(first, second);
    }
    return first.length == second.length &&
           is_compatible(*first.element.type, *second.element.type);
}

std::optional<std::size_t> size_of(const QualifiedType& type) {
    switch (type->kind) {
    case Type::Kind::number:
        return size_of(type->scalar) * std::bit_ceil(type->width);
    case Type::Kind::pointer:
        return pointer_size;
    case Type::Kind::sampler:
    case Type::Kind::event:
        return size_of(Scalar::uint32);
    case Type::Kind::array: {
        const std::optional<std::size_t> element = size_of(type->element);
        const std::optional<std::size_t> length = type->length;
        return element && length ? std::optional(*element * *length) : std::nullopt;
    }
    case Type::Kind::record:
        return type->record->complete ? std::optional(type->record->size) : std::nullopt;
    default:
        return std::nullopt;
    }
}

bool is_object(const QualifiedType& type) { return size_of(type) || type->is(Type::Kind::image); }

std::size_t alignment_of(const QualifiedType& type) {
    if (type.alignment != 0) {
        return type.alignment;
    }
    switch (type->kind) {
    case Type::Kind::array:
        return alignment_of(type->element);
    case Type::Kind::record:
        return type->record->alignment;
    default:
        return size_of(type).value_or(1);
    }
}

std::string to_string(const QualifiedType& type) {
    switch (type->kind) {
    case Type::Kind::nothing:
        return qualifiers(type) + "void";
    case Type::Kind::number:
        return qualifiers(type)
                   .append(type.is_atomic ? "atomic_" : "")
                   .append(name_of(type->scalar)) +
               (type->width > 1 ? std::to_string(type->width) : "");
    case Type::Kind::pointer:
        return to_string(type->element) + '*';
    case Type::Kind::array: {
        const std::string element = to_string(type->element);
        const std::size_t inner = std::min(element.find('['), element.size());
        const std::optional<std::size_t> length = type->length;
        return element.substr(0, inner) + '[' + (length ? std::to_string(*length) : "") + ']' +
               element.substr(inner);
    }
    case Type::Kind::record:
        return qualifiers(type) + record_name(*type->record);
    case Type::Kind::function:
        return "function returning " + to_string(type->element);
    case Type::Kind::image: {
        constexpr std::array<const char*, 3> accesses{"read_only ", "write_only ", "read_write "};
        return std::string(accesses.at(static_cast<std::size_t>(type.access))).append(type->name);
    }
    default:
        return std::string(type->name);
    }
}

Types::Types() {
    for (std::size_t index = 0; index < scalars.size(); ++index) {
        const auto scalar = static_cast<Scalar>(index);
        for (const unsigned width : {1U, 2U, 3U, 4U, 8U, 16U}) {
            if (width == 1 || scalar != Scalar::boolean) {
                const Type* const type = number(scalar, width);
                built_ins_[to_string({type})] = type;
            }
        }
    }
    built_ins_["void"] = add({});
    built_ins_["size_t"] = built_ins_["uintptr_t"] = number(Scalar::uint64);
    built_ins_["ptrdiff_t"] = built_ins_["intptr_t"] = number(Scalar::int64);
    built_ins_["cl_mem_fence_flags"] = built_ins_["memory_order"] = built_ins_["memory_scope"] =
        number(Scalar::uint32);
    built_ins_["sampler_t"] = add({.kind = Type::Kind::sampler, .name = "sampler_t"});
    built_ins_["event_t"] = add({.kind = Type::Kind::event, .name = "event_t"});
    for (const char* image : {"image1d_t", "image1d_array_t", "image1d_buffer_t", "image2d_t",
                              "image2d_array_t", "image3d_t"}) {
        built_ins_[image] = add({.kind = Type::Kind::image, .name = image});
    }
}

const Type* Types::built_in(std::string_view name) const {
    const auto found = built_ins_.find(name);
    return found == built_ins_.end() ? nullptr : found->second;
}

const Type* Types::number(Scalar scalar, unsigned width) const {
    const Type*& type = numbers_.at(static_cast<std::size_t>(scalar)).at(width);
    if (type == nullptr) {
        type = &types_.emplace_back(
            Type{.kind = Type::Kind::number, .scalar = scalar, .width = width});
    }
    return type;
}

const Type* Types::add(Type type) {
    type.depth = type.element.type != nullptr ? type.element->depth + 1 : 0;
    return &types_.emplace_back(std::move(type));
}

const Type* Types::pointer_to(const QualifiedType& element) {
    return add({.kind = Type::Kind::pointer, .element = element});
}

const Type* Types::array_of(const QualifiedType& element, std::optional<std::size_t> length) {
    return add({.kind = Type::Kind::array, .element = element, .length = length});
}

const Type* Types::truth_of(const Type& type) const {
    return type.is_vector()
               ? number(integer_of_size(size_of(type.scalar), /*is_signed=*/true), type.width)
               : number(Scalar::int32);
}

QualifiedType Types::qualify(QualifiedType type, const QualifiedType& qualifiers) {
    // The qualifiers of an array are those of its elements.
    if (type->is(Type::Kind::array)) {
        type.type = array_of(qualify(type->element, qualifiers), type->length);
        return type;
    }
    type.space = qualifiers.space != AddressSpace::unnamed ? qualifiers.space : type.space;
    type.access = qualifiers.access != ImageAccess::read ? qualifiers.access : type.access;
    type.is_named_private = type.is_named_private || qualifiers.is_named_private;
    type.is_const = type.is_const || qualifiers.is_const;
    type.is_volatile = type.is_volatile || qualifiers.is_volatile;
    type.is_restrict = type.is_restrict || qualifiers.is_restrict;
    return type;
}

const Type* Types::new_record(std::string name, bool is_union) {
    records_.push_back({.name = std::move(name), .is_union = is_union});
    return add({.kind = Type::Kind::record, .record = &records_.back()});
}

} // namespace clc
