#include "compiler/emit/cpp/records.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clc::cpp {
namespace {

bool is_plain(const Field& field) {
    return field.type->is(Type::Kind::pointer) ||
           (field.type->is_scalar() && !field.type->is_half());
}

/// Whether to put the field into an unnamed union of its own, which changes neither its place nor
/// its use. CUDA 13.0 joins `a[0].last` and `a[1].first` into one wide access, and then holds that
/// this can't touch `a[i].first`, as that is another field. It doesn't reason so about unions.
bool needs_own_union(const Record& record, const Field& field, Target target) {
    return target == Target::cuda && !record.is_union && record.fields.size() > 1 &&
           is_plain(field);
}

bool has_gaps(const Record& record) {
    std::size_t filled = 0;
    for (const Field& field : record.fields) {
        const Record* const inner = innermost(field.type)->record;
        if (inner != nullptr && !is_empty(field) && has_gaps(*inner)) {
            return true;
        }
        filled += size_of(field.type).value_or(0);
    }
    return filled != record.size;
}

} // namespace

bool is_assigned_by_words(const Type& type, Target target) {
    constexpr std::size_t large = 128;
    return target == Target::cuda && type.is(Type::Kind::record) &&
           (type.record->size >= large || has_gaps(*type.record));
}

bool is_laid_out_by_hand(const Record& record) {
    // The union of `needs_own_union` would be as large as it is aligned.
    const auto is_over_aligned = [&](const Field& field) {
        return !record.is_union && is_plain(field) && field.alignment > size_of(field.type);
    };
    return record.is_packed || std::ranges::any_of(record.fields, is_empty) ||
           std::ranges::any_of(record.fields, is_over_aligned);
}

std::string alignment_prefix(const QualifiedType& type, std::size_t requested) {
    const std::size_t wanted = std::max(requested, alignment_of(type));
    const std::size_t natural = alignment_of({innermost(type).type});
    return wanted > natural ? fmt::format("alignas({}) ", wanted) : "";
}

std::string define_record(const Record& record, CppNames& names, Target target) {
    const bool by_hand = is_laid_out_by_hand(record);
    const std::string name = names.of(record);
    std::string text = name;
    text.insert(name.find(' '), fmt::format(" alignas({})", record.alignment));
    text += " {\n";
    std::size_t end = 0;
    for (const Field& field : record.fields) {
        if (by_hand && field.offset > end) {
            text += fmt::format("    char kiln_gap_{}[{}];\n", end, field.offset - end);
        }
        end = field.offset + size_of(field.type).value_or(0);
        if (!is_empty(field)) {
            const std::string member =
                (by_hand ? "" : alignment_prefix(field.type, field.requested_alignment)) +
                names.declare(names.writable(field.type), names.of(record, field));
            text += needs_own_union(record, field, target) ? "    union { " + member + "; };\n"
                                                           : "    " + member + ";\n";
        }
    }
    text += "};\n";
    if (by_hand) {
        text = "#pragma pack(push, 1)\n" + text + "#pragma pack(pop)\n";
    }
    return text + fmt::format("static_assert(sizeof({}) == {});\n", name,
                              std::max<std::size_t>(record.size, record.alignment));
}

} // namespace clc::cpp
