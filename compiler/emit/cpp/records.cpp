#include "compiler/emit/cpp/records.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clc::cpp {

bool is_laid_out_by_hand(const Record& record) {
    return record.is_packed || std::ranges::any_of(record.fields, is_empty);
}

std::string alignment_prefix(const QualifiedType& type, std::size_t requested) {
    const std::size_t wanted = std::max(requested, alignment_of(type));
    const std::size_t natural = alignment_of({innermost(type).type});
    return wanted > natural ? fmt::format("alignas({}) ", wanted) : "";
}

std::string define_record(const Record& record, CppNames& names) {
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
            text +=
                fmt::format("    {}{};\n",
                            by_hand ? "" : alignment_prefix(field.type, field.requested_alignment),
                            names.declare(names.writable(field.type), names.of(record, field)));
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
