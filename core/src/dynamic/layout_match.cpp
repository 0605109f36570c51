#include "dynamic/layout_match.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace kiln::detail {
namespace {

using dynamic::DataType;
using Form = DataType::Form;

/// Numbers of one kind, with no gaps between them.
struct Numbers {
    TypeKind kind;
    std::size_t count;
    /// It ends with the unused fourth lane of a vector of three.
    bool ends_in_padding = false;
};

std::optional<Numbers> numbers_in(const DataType& type) {
    if (type.form() == Form::array) {
        const std::optional<Numbers> inner = numbers_in(type.element());
        return inner ? std::optional(Numbers{inner->kind, type.size() / scalar_size(inner->kind)})
                     : std::nullopt;
    }
    if (type.form() != Form::structure) {
        const Type number = type.type();
        return Numbers{number.kind, number.size / scalar_size(number.kind), number.width == 3};
    }
    std::optional<Numbers> whole;
    std::size_t end = 0;
    for (const DataType::Field& field : type.fields()) {
        const std::optional<Numbers> part = numbers_in(field.type);
        // Lanes that are named must be in their order.
        const std::size_t lane = field.name.size() == 1 ? std::string_view("xyzw").find(field.name)
                                                        : std::string_view::npos;
        if (!part || field.offset != end || (whole && whole->kind != part->kind) ||
            (lane != std::string_view::npos && lane * field.type.size() != field.offset)) {
            return std::nullopt;
        }
        end += field.type.size();
        whole = Numbers{part->kind, end / scalar_size(part->kind)};
    }
    return end == type.size() ? whole : std::nullopt;
}

bool are_same_numbers(const DataType& wanted, const DataType& given) {
    const std::optional<Numbers> ours = numbers_in(wanted);
    const std::optional<Numbers> theirs = numbers_in(given);
    if (!ours || !theirs) {
        return false;
    }
    const bool is_enum = wanted.form() == Form::enumeration || given.form() == Form::enumeration;
    const bool are_integers = ours->kind < TypeKind::float16 && theirs->kind < TypeKind::float16;
    const bool has_same_kind =
        ours->kind == theirs->kind ||
        (is_enum && are_integers && scalar_size(ours->kind) == scalar_size(theirs->kind));
    return has_same_kind && (ours->count == theirs->count ||
                             (ours->ends_in_padding && ours->count == theirs->count + 1));
}

bool share_bytes(const DataType::Field& a, const DataType::Field& b) {
    return a.offset < b.offset + b.type.size() && b.offset < a.offset + a.type.size();
}

std::string difference_at(const DataType& wanted, const DataType& given, const std::string& path);

std::string difference_in_fields(const DataType& wanted, const DataType& given,
                                 const std::string& path) {
    const std::string prefix = path.empty() ? "" : path + '.';
    const std::span<const DataType::Field> ours = wanted.fields();
    for (const DataType::Field& field : given.fields()) {
        const auto own = field.name.empty()
                             ? std::ranges::find(ours, field.offset, &DataType::Field::offset)
                             : std::ranges::find(ours, field.name, &DataType::Field::name);
        if (own == ours.end()) {
            // A field that only fills the kernel's padding does no harm.
            const auto other = std::ranges::find_if(
                ours, [&](const DataType::Field& each) { return share_bytes(each, field); });
            if (other == ours.end()) {
                continue;
            }
            return fmt::format("where the field '{0}{1}' is, at byte {2}, the kernel has '{0}{3}'",
                               prefix, field.name, field.offset, other->name);
        }
        if (own->offset != field.offset) {
            return fmt::format("field '{}{}' is at byte {} in the kernel, but at {}", prefix,
                               own->name, own->offset, field.offset);
        }
        if (std::string inner = difference_at(own->type, field.type, prefix + own->name);
            !inner.empty()) {
            return inner;
        }
    }
    // Of a union, one member will do.
    for (const DataType::Field& own : ours) {
        if (std::ranges::none_of(given.fields(), [&](const DataType::Field& field) {
                return share_bytes(own, field);
            })) {
            return fmt::format("field '{}{}' is missing", prefix, own.name);
        }
    }
    return {};
}

std::string difference_at(const DataType& wanted, const DataType& given, const std::string& path) {
    const auto is_only_a_size = [](const DataType& type) {
        return type.form() == Form::structure && type.fields().empty();
    };
    if (!wanted.fields().empty() && !given.fields().empty()) {
        return difference_in_fields(wanted, given, path);
    }
    const bool has_same_size = wanted.size() == given.size();
    if (wanted.form() == Form::array && given.form() == Form::array && has_same_size &&
        wanted.element().size() == given.element().size()) {
        return difference_at(wanted.element(), given.element(), path + "[0]");
    }
    if (is_only_a_size(wanted) || is_only_a_size(given) ? has_same_size
                                                        : are_same_numbers(wanted, given)) {
        return {};
    }
    return fmt::format("{} is {} in the kernel, but {}",
                       path.empty() ? "it" : "field '" + path + '\'', to_string(wanted),
                       to_string(given));
}

} // namespace

std::string layout_difference(const DataType& wanted, const DataType& given) {
    std::string difference = difference_at(wanted, given, "");
    if (difference.empty() && wanted.size() != given.size()) {
        return fmt::format("with its padding it has {} bytes in the kernel, but {}", wanted.size(),
                           given.size());
    }
    return difference;
}

} // namespace kiln::detail
