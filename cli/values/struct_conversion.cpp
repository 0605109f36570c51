#include "cli/values/struct_conversion.hpp"

#include "cli/values/given_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace kiln::cli {
namespace {

/// What to copy of each struct.
class Conversion {
public:
    Conversion(const Layout& from, const Layout& to) { match(from, to, {0, 0, 0, ""}); }

    void apply(const std::byte* from, std::byte* to) const {
        for (const Piece& piece : pieces_) {
            std::memcpy(to + piece.to, from + piece.from, piece.size);
        }
        for (const Piece& number : of_other_sign_) {
            if (std::to_integer<int>(from[number.from + number.size - 1]) > INT8_MAX) {
                refuse_field(number.path, "has a value that its enum can't hold");
            }
        }
    }

private:
    struct Piece {
        std::size_t from;
        std::size_t to;
        std::size_t size;
        std::string path;
    };

    static bool is_integer(const Layout& type) {
        return type.scalar > TypeKind::boolean && type.scalar < TypeKind::float16;
    }

    void match(const Layout& from, const Layout& to, Piece place) {
        // A file may have a float3 with its padding, as four lanes.
        const bool has_same_count =
            from.count == to.count ||
            (to.is(Layout::Kind::vector) && from.count * to.element->size == to.size);
        place.size = to.size;
        if (to.is_scalar() && from.scalar == to.scalar) {
            copy(place);
        } else if (to.is(Layout::Kind::enumeration) && is_integer(from) && from.size == to.size) {
            // Few know whether an enum is signed.
            copy(place);
            of_other_sign_.push_back(place);
        } else if (from.is(Layout::Kind::record) && !to.is_scalar() &&
                   !to.is(Layout::Kind::array)) {
            match_fields(from, to, place);
        } else if (from.element && to.element && has_same_count) {
            for (std::size_t index = 0; index < to.count; ++index) {
                match(*from.element, *to.element,
                      {place.from + (index * from.element->size),
                       place.to + (index * to.element->size), 0, place.path});
            }
        } else {
            refuse_field(place.path, fmt::format("is {} in the kernel, but {} in the file",
                                                 describe(to), describe(from)));
        }
    }

    void match_fields(const Layout& from, const Layout& to, const Piece& place) {
        std::vector<std::string> names(from.fields.size());
        std::ranges::transform(from.fields, names.begin(), &Field::name);
        const std::vector<Field> fields = given_fields(to, names, place.path);
        for (std::size_t index = 0; index < fields.size(); ++index) {
            const Field& field = fields[index];
            const std::string path = path_to(place.path, field.name);
            if (std::ranges::any_of(std::span(fields).first(index),
                                    [&](const Field& other) { return overlap(field, other); })) {
                refuse_field(path,
                             "shares its bytes with another member of its union; give only one");
            }
            match(*from.fields[index].type, *field.type,
                  {place.from + from.fields[index].offset, place.to + field.offset, 0, path});
        }
    }

    void copy(const Piece& piece) {
        Piece* const last = pieces_.empty() ? nullptr : &pieces_.back();
        if (last != nullptr && last->from + last->size == piece.from &&
            last->to + last->size == piece.to) {
            last->size += piece.size;
        } else {
            pieces_.push_back(piece);
        }
    }

    std::vector<Piece> pieces_;
    std::vector<Piece> of_other_sign_;
};

} // namespace

Array convert_structs(const Array& array, const LayoutPtr& record) {
    const Conversion conversion(*array.record, *record);
    const std::size_t count = array.bytes.size() / array.record->size;
    Array result{.shape = array.shape,
                 .bytes = std::vector<std::byte>(count * record->size),
                 .record = record};
    for (std::size_t index = 0; index < count; ++index) {
        conversion.apply(&array.bytes[index * array.record->size],
                         &result.bytes[index * record->size]);
    }
    return result;
}

} // namespace kiln::cli
