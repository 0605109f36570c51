// Looks names up in the table, and expands the rows' generic signatures into overloads.
#include "compiler/built_ins/built_ins.hpp"

#include "base/text/words.hpp"
#include "compiler/built_ins/table.hpp"

#include <algorithm>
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
                .function = name.starts_with("__") ? name.substr(2) : name,
                .device_file = topic->device_file,
                .observes = topic->observes,
                .form = topic->form,
                .lanewise = row->lanewise,
                .feature = topic->feature};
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
        const Scalar wide = size == 4 ? Scalar::float32 : Scalar::float64;
        return types.number(size == 2 ? Scalar::float16 : wide, generic.width);
    }
    if (word == "wideT") {
        return types.number(integer_of_size(size * 2, is_signed(scalar)), generic.width);
    }
    return word == "testT" ? types.truth_of(generic) : types.built_in(word);
}

std::vector<Overload> overloads_of(const Row& row, Types& types) {
    std::vector<Overload> overloads;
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
    return overloads;
}

BuiltInOverloads find_in_table(const std::string& name, Types& types) {
    static const TableIndex index;
    BuiltInOverloads found;
    const auto add = [&](BuiltIn built_in, std::vector<Overload> overloads) {
        for (Overload& overload : overloads) {
            overload.built_in = found.built_ins.size();
            found.overloads.push_back(std::move(overload));
        }
        if (!overloads.empty()) {
            found.built_ins.push_back(std::move(built_in));
        }
    };
    // The atomics extensions call atomic_add atom_add, and so on.
    const bool is_atom = name.starts_with("atom_");
    const auto rows = index.by_name.find(is_atom ? "atomic" + name.substr(4) : name);
    if (rows != index.by_name.end() && (!is_atom || rows->second.front().topic->feature.empty())) {
        for (const TableEntry& entry : rows->second) {
            add(entry.built_in_named(name), overloads_of(*entry.row, types));
        }
    }
    for (const TableEntry& entry : index.families) {
        if (found.overloads.empty() && name.starts_with(entry.name)) {
            BuiltIn built_in = entry.built_in_named(name);
            std::vector<Overload> overloads = entry.row->family(
                std::string_view(name).substr(entry.name.size()), built_in, types);
            add(std::move(built_in), std::move(overloads));
        }
    }
    return found;
}

/// What Clang's `__builtin_NAME` means, where NAME is one of C's math functions: `sqrt` takes a
/// double, `sqrtf` a float, and a test such as `isnan` either.
BuiltInOverloads find_c_function(std::string_view name, Types& types) {
    static const std::vector<std::string_view> c_names = base::split(
        "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 "
        "exp10 "
        "expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma log log2 log10 "
        "log1p "
        "logb modf nextafter pow remainder remquo rint round sin sinh sqrt tan tanh tgamma trunc "
        "isfinite isgreater isgreaterequal isinf isless islessequal islessgreater isnan isnormal "
        "isunordered signbit",
        ' ');
    const auto is_known = [&] { return std::ranges::count(c_names, name) != 0; };
    const bool takes_float = !is_known() && base::take_suffix(name, "f");
    BuiltInOverloads found =
        is_known() ? find_in_table(std::string(name), types) : BuiltInOverloads();
    std::erase_if(found.overloads, [&](const Overload& overload) {
        const Type& first = *overload.parameters.front().type;
        const bool is_test = found.built_ins[overload.built_in].form == CallForm::relational;
        return first.is_vector() ||
               (!is_test && first.scalar != (takes_float ? Scalar::float32 : Scalar::float64));
    });
    return found;
}

} // namespace

BuiltInOverloads find_built_in(const std::string& name, Types& types) {
    BuiltInOverloads found = find_in_table(name, types);
    std::string_view rest = name;
    return found.overloads.empty() && base::take_prefix(rest, "__builtin_")
               ? find_c_function(rest, types)
               : found;
}

} // namespace clc
