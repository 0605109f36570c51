// Looks names up in the table, and expands the rows' generic signatures into overloads.
#include "compiler/built_ins/built_ins.hpp"

#include "base/text/words.hpp"
#include "compiler/built_ins/table.hpp"

#include <unordered_map>

namespace clc {
namespace {

/// One name of one row.
struct TableEntry {
    std::string_view name;
    const Topic* topic;
    const Row* row;

    BuiltIn built_in_named(const std::string& written) const {
        return {.name = written,
                .function = name,
                .device_file = topic->device_file,
                .observes = topic->observes,
                .form = topic->form,
                .lanewise = row->lanewise};
    }
};

struct TableIndex {
    std::unordered_map<std::string_view, std::vector<TableEntry>> by_name;
    std::vector<TableEntry> families;

    TableIndex() {
        for (const Topic& topic : built_in_table()) {
            for (const Row& row : topic.rows) {
                for (const std::string_view name : base::split(row.names, ' ')) {
                    (row.family != nullptr ? families : by_name[name])
                        .push_back({name, &topic, &row});
                }
            }
        }
    }
};

/// What a word of a Row's signature stands for, where its T is `generic`.
const Type* type_named(std::string_view word, const Type& generic, Types& types) {
    const Scalar scalar = generic.scalar;
    const std::size_t size = size_of(scalar);
    if (word.ends_with('*')) {
        word.remove_suffix(1);
        const bool is_const = base::take_prefix(word, "const-");
        return types.pointer_to({.type = type_named(word, generic, types), .is_const = is_const});
    }
    if (word == "T" || word == "S") {
        return word == "T" ? &generic : types.number(scalar);
    }
    if (word == "intN") {
        return types.number(Scalar::int32, generic.width);
    }
    if (word == "signedT" || word == "unsignedT") {
        return types.number(integer_of_size(size, word == "signedT"), generic.width);
    }
    if (word == "floatT") {
        return types.number(size == 4 ? Scalar::float32 : Scalar::float64, generic.width);
    }
    if (word == "wideT") {
        return types.number(integer_of_size(size * 2, is_signed(scalar)), generic.width);
    }
    return word == "testT" ? types.truth_of(generic) : types.built_in(word);
}

void add_overloads(const Row& row, Types& types, std::vector<Overload>& overloads) {
    const std::vector<std::string_view> signature = base::split(row.signature, ' ');
    for (const std::string_view scalar : base::split(row.scalars, ' ')) {
        for (const std::string_view width : base::split(row.widths, ' ')) {
            const Type& generic =
                *types.built_in(std::string(scalar).append(width == "1" ? "" : width));
            Overload overload{type_named(signature.front(), generic, types), {}};
            for (const std::string_view word : std::span(signature).subspan(1)) {
                overload.parameters.push_back({type_named(word, generic, types)});
            }
            overloads.push_back(std::move(overload));
        }
    }
}

} // namespace

BuiltInOverloads find_built_in(const std::string& name, Types& types) {
    static const TableIndex index;
    BuiltInOverloads found;
    // The atomics extensions call atomic_add atom_add, and so on.
    const auto rows =
        index.by_name.find(name.starts_with("atom_") ? "atomic" + name.substr(4) : name);
    if (rows != index.by_name.end()) {
        found.built_in = rows->second.front().built_in_named(name);
        for (const TableEntry& entry : rows->second) {
            add_overloads(*entry.row, types, found.overloads);
        }
    }
    for (const TableEntry& entry : index.families) {
        if (found.overloads.empty() && name.starts_with(entry.name)) {
            found.built_in = entry.built_in_named(name);
            found.overloads = entry.row->family(std::string_view(name).substr(entry.name.size()),
                                                found.built_in, types);
        }
    }
    return found;
}

} // namespace clc
