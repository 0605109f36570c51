#include "dynamic/struct_source.hpp"

#include "building_blocks/operands.hpp"
#include "expressions/formula.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace kiln::algorithms::detail {
namespace {

using kiln::dynamic::DataType;

class StructWriter {
public:
    explicit StructWriter(std::string_view algorithm) : algorithm_(algorithm) {}

    struct Spelling {
        std::string type;
        std::size_t alignment;
        /// What follows the name of an array.
        std::string extents{};
    };

    Spelling spell(const DataType& type) {
        if (type.form() == DataType::Form::array) {
            Spelling inner = spell(type.element());
            inner.extents.insert(0,
                                 '[' + std::to_string(type.size() / type.element().size()) + ']');
            return inner;
        }
        if (type.form() == DataType::Form::structure) {
            return type.fields().empty() ? spell(DataType::array({}, type.size())) : define(type);
        }
        // Few devices compute with halves, and a bool's size is the device's own choice.
        Type stored = stored_type({type.type()});
        stored.kind = stored.kind == TypeKind::boolean ? TypeKind::uint8 : stored.kind;
        return {to_string(DataType(stored)), stored.size};
    }

    std::string definitions;

private:
    Spelling define(const DataType& type) {
        std::string body;
        std::size_t end = 0;
        std::size_t alignment = 1;
        bool is_packed = false;
        const auto pad_to = [&](std::size_t offset) {
            if (offset > end) {
                body += "uchar kiln_gap_" + std::to_string(end) + '[' +
                        std::to_string(offset - end) + "]; ";
            }
        };
        for (const DataType::Field& field : type.fields()) {
            if (!is_name(field.name)) {
                refuse(algorithm_, "the field " + in_quotes(field.name) + " has no name of C's");
            }
            if (field.offset < end) {
                refuse(algorithm_, "the field " + in_quotes(field.name) + " overlaps another");
            }
            const Spelling own = spell(field.type);
            pad_to(field.offset);
            body += own.type + ' ' + field.name + own.extents + "; ";
            end = field.offset + field.type.size();
            alignment = std::max(alignment, own.alignment);
            is_packed = is_packed || field.offset % own.alignment != 0;
        }
        pad_to(type.size());
        is_packed = is_packed || type.size() % alignment != 0;
        body = (is_packed ? "__attribute__((packed)) { " : "{ ") + body + "} ";
        const std::string name =
            "kiln_struct_" + std::to_string(XXH3_64bits(body.data(), body.size()));
        definitions += "#ifndef KILN_HAS_" + name + "\n#define KILN_HAS_" + name +
                       "\ntypedef struct " + body + name + ";\n#endif\n";
        return {name, is_packed ? 1 : alignment};
    }

    std::string_view algorithm_;
};

} // namespace

WrittenStruct write_struct(std::string_view algorithm, const DataType& type) {
    StructWriter writer(algorithm);
    std::string name = writer.spell(type).type;
    return {std::move(name), std::move(writer.definitions)};
}

} // namespace kiln::algorithms::detail
