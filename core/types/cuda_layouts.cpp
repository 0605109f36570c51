#include "core/types/cuda_layouts.hpp"

#include "base/text/words.hpp"

#include <nlohmann/json.hpp>

#include <optional>
#include <utility>

namespace kiln::types {
namespace {

using nlohmann::json;

/// Compilers order the words of a name such as "long unsigned int" as they like.
std::optional<TypeKind> scalar_named(const std::string& name, std::size_t size) {
    static const std::map<std::string, TypeKind> others{{"bool", TypeKind::boolean},
                                                        {"__half", TypeKind::float16},
                                                        {"float", TypeKind::float32},
                                                        {"double", TypeKind::float64}};
    if (const auto other = others.find(name); other != others.end()) {
        return other->second;
    }
    const auto is_integer_word = [](std::string_view word) {
        return base::is_one_of(word, {"signed", "unsigned", "char", "short", "int", "long",
                                      "wchar_t", "char16_t", "char32_t"});
    };
    if (name.empty() || !std::ranges::all_of(base::split(name, ' '), is_integer_word)) {
        return std::nullopt;
    }
    return integer_kind(size, name.find("unsigned") == base::npos && !name.starts_with("char1") &&
                                  !name.starts_with("char3"));
}

/// Whether it is such as "float3", "dim3" or "double4_32a".
bool is_vector_name(std::string_view name) {
    static_cast<void>(base::take_suffix(name, "_16a") || base::take_suffix(name, "_32a"));
    const bool has_width = !name.empty() && name.back() >= '1' && name.back() <= '4';
    base::take_prefix(name, "u");
    return has_width && base::is_one_of(name.substr(0, name.size() - 1),
                                        {"char", "short", "int", "long", "longlong", "float",
                                         "double", "__half", "dim"});
}

/// `record` has the lanes of one of CUDA's vectors.
LayoutPtr same_opencl_vector(const Layout& record) {
    const std::size_t lanes = record.fields.size();
    const LayoutPtr vector = vector_layout(record.fields.front().type->scalar, lanes);
    return lanes > 1 && vector->size == record.size && vector->alignment == record.alignment
               ? vector
               : nullptr;
}

/// The offsets don't tell the order of a union's members. That comes from the first struct in the
/// text that has the most of these names.
void sort_as_declared(std::vector<Field>& fields, const CudaNames& names) {
    const auto matches = [&](const std::vector<std::string>& body) {
        return std::ranges::count_if(
            fields, [&](const Field& field) { return std::ranges::count(body, field.name) != 0; });
    };
    const auto body = std::ranges::max_element(names.bodies, {}, matches);
    std::ranges::stable_sort(fields, {}, [&](const Field& field) {
        const std::ptrdiff_t place =
            body == names.bodies.end() ? 0 : std::ranges::find(*body, field.name) - body->begin();
        return std::pair(field.offset, place);
    });
}

void make_opaque(Layout& layout) {
    layout.kind = Layout::Kind::record;
    layout.fields = {{"bytes", 0, array_layout(number_layout(TypeKind::uint8), layout.size)}};
    layout.is_opaque = true;
    layout.is_packed = layout.is_union = false;
}

} // namespace

std::string type_name(const json& type) {
    // It is the signature of a function, which ends with "[with T = ns::Item]".
    std::string name = type.value("name", "");
    name.erase(0, name.find("T = ") + 4);
    name.erase(std::min(name.rfind(']'), name.size()));
    for (const char* const hidden : {"{anonymous}::", "(anonymous namespace)::", "<unnamed>::"}) {
        base::replace_all(name, hidden, "");
    }
    base::replace_all(name, "__nv_bool", "bool");
    const auto has = [&](const char* part) { return name.find(part) != base::npos; };
    return has("<unnamed") || has("(unnamed") || has("(anonymous") ? "" : name;
}

LayoutPtr CudaLayouts::keep(Layout layout, const json& type) {
    layout.name = layout.spelling = type_name(type);
    const auto file = names_.files.find(plain_name(layout.name));
    if (layout.name.empty()) {
        layout.file = file_;
    } else if (file != names_.files.end()) {
        layout.file = file->second;
    }
    return types_.emplace_back(share(std::move(layout)));
}

LayoutPtr CudaLayouts::add_enum(const json& type, std::vector<Enumerator> enumerators) {
    Layout layout = *of(type.at("underlying"));
    layout.kind = Layout::Kind::enumeration;
    layout.is_scoped = type.at("scoped") != 0;
    // NVRTC makes an enum an int where the other compilers make it unsigned.
    const auto is_negative = [](const Enumerator& own) { return own.value > INT64_MAX; };
    if (type.at("fixed") == 0 && !enumerators.empty() &&
        std::ranges::none_of(enumerators, is_negative)) {
        layout.scalar = integer_kind(layout.size, /*is_signed=*/false);
    }
    layout.enumerators = std::move(enumerators);
    LayoutPtr kept = keep(std::move(layout), type);
    // Enums with no name can't be told apart.
    return kept->name.empty() ? kept : known_[type.dump()] = kept;
}

Layout CudaLayouts::record(const json& type, const std::string& name) {
    Layout layout{.kind = Layout::Kind::record,
                  .size = type.at("size"),
                  .alignment = type.at("alignment"),
                  .is_union = type.value("union", 0) != 0};
    // Of a struct from the compiler's headers, only some fields would be found.
    const auto file = names_.files.find(plain_name(name));
    const bool is_own = file != names_.files.end();
    const json fields = type.value("fields", json::array());
    if (!(is_own || is_vector_name(name)) || std::ranges::count(fields, nullptr) != 0 ||
        (type.value("open", 0) == 0 && is_own)) {
        make_opaque(layout);
        return layout;
    }
    const std::string outer_file =
        std::exchange(file_, is_own && !name.empty() ? file->second : file_);
    for (const json& field : fields) {
        if (field.is_array() && !field.at(2).is_null()) {
            const Field& own = layout.fields.emplace_back(Field{field[0], field[1], of(field[2])});
            layout.is_packed = layout.is_packed || own.offset % own.type->alignment != 0 ||
                               own.type->alignment > layout.alignment;
        }
    }
    file_ = outer_file;
    sort_as_declared(layout.fields, names_);
    if (layout.fields.empty()) {
        make_opaque(layout);
    }
    return layout;
}

LayoutPtr CudaLayouts::of(const json& type) {
    if (type.is_null()) {
        return share({});
    }
    if (type.contains("pointer")) {
        return pointer_layout();
    }
    if (type.contains("count")) {
        return array_layout(of(type.at("element")), type.at("count"));
    }
    const std::string key = type.dump();
    if (const auto known = known_.find(key); known != known_.end()) {
        return known->second;
    }
    const std::string name = type_name(type);
    if (type.contains("underlying")) {
        Layout number = *of(type.at("underlying"));
        number.is_opaque = true;
        return name.empty() ? share(std::move(number)) : add_enum(type, {});
    }
    if (const std::optional<TypeKind> scalar = scalar_named(name, type.at("size"))) {
        return number_layout(*scalar);
    }
    const bool is_own = !name.empty() && names_.files.contains(plain_name(name));
    if (!is_own && plain_name(name) == "array" && !type.at("elements").is_null()) {
        const LayoutPtr element = of(type.at("elements"));
        Layout array = *array_layout(element, type.at("size").get<std::size_t>() / element->size);
        array.is_opaque = true;
        return share(std::move(array));
    }
    Layout layout = record(type, name);
    if (!is_own && !layout.is_opaque && is_vector_name(name)) {
        if (LayoutPtr vector = same_opencl_vector(layout)) {
            return vector;
        }
        layout.kind = Layout::Kind::vector;
        layout.element = layout.fields.front().type;
        layout.count = layout.fields.size();
    }
    return known_[key] = keep(std::move(layout), type);
}

} // namespace kiln::types
