#include "cli/values/struct_json.hpp"

#include "base/text/words.hpp"
#include "cli/usage_error.hpp"
#include "cli/values/given_fields.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cstring>
#include <set>
#include <utility>

namespace kiln::cli {
namespace {

using nlohmann::json;

bool is_floating(const Layout& type) {
    return type.is(Layout::Kind::number) && type.scalar >= TypeKind::float16;
}

json parse_json(std::string_view text) {
    // The library would keep only the last of two equal keys.
    std::vector<std::set<std::string>> keys;
    const auto watch = [&](int depth, json::parse_event_t event, const json& parsed) {
        if (constexpr int max_depth = 256; depth > max_depth) {
            throw UsageError("its JSON is nested too deeply");
        }
        if (event == json::parse_event_t::object_start) {
            keys.emplace_back();
        } else if (event == json::parse_event_t::object_end) {
            keys.pop_back();
        } else if (event == json::parse_event_t::key &&
                   !keys.back().insert(parsed.get<std::string>()).second) {
            refuse_field(parsed.get<std::string>(), "is given twice");
        }
        return true;
    };
    try {
        return json::parse(text, watch);
    } catch (const json::exception& error) {
        const std::string_view cause = error.what();
        throw UsageError(
            fmt::format(R"(it takes JSON such as '{{"x": 1}}', quoted for the shell; {})",
                        cause.substr(cause.find("] ") + 2)));
    }
}

/// Fills in the bytes of structs.
class JsonReader {
public:
    explicit JsonReader(std::vector<std::byte>& bytes) : bytes_(bytes), is_set_(bytes.size()) {}

    void read(const json& value, const Layout& type, std::size_t at, const std::string& path) {
        const bool is_list = type.is(Layout::Kind::array) || type.is(Layout::Kind::vector);
        if (type.is_scalar()) {
            read_scalar(value, type, at, path);
        } else if (value.is_object() && !type.is(Layout::Kind::array)) {
            read_fields(value, type, at, path);
        } else if (is_list && value.is_array() && value.size() == type.count) {
            for (std::size_t index = 0; index < type.count; ++index) {
                read(value[index], *type.element, at + (index * type.element->size),
                     fmt::format("{}[{}]", path, index));
            }
        } else {
            const std::string form =
                is_list ? fmt::format("a list of {}", type.count) : "a JSON object";
            refuse_field(path,
                         fmt::format("is {}, and takes {}, not {}", describe(type), form,
                                     value.is_array() ? fmt::format("a list of {}", value.size())
                                                      : excerpt(value)));
        }
    }

private:
    static std::string excerpt(const json& value) { return fmt::format("{:.60}", value.dump()); }

    void read_fields(const json& object, const Layout& type, std::size_t at,
                     const std::string& path) {
        std::vector<std::string> names;
        for (const auto& item : object.items()) {
            names.push_back(item.key());
        }
        for (const Field& field : given_fields(type, names, path)) {
            read(object.at(field.name), *field.type, at + field.offset, path_to(path, field.name));
        }
    }

    static std::vector<std::byte> enumerator_bytes(const std::string& name, const Layout& type,
                                                   const std::string& path) {
        const auto found = std::ranges::find(type.enumerators, name, &Enumerator::name);
        if (found == type.enumerators.end()) {
            std::vector<std::string> known(type.enumerators.size());
            std::ranges::transform(type.enumerators, known.begin(), &Enumerator::name);
            refuse_field(path, fmt::format("has no enumerator '{}'; it has {}", name,
                                           known.empty() ? "only numbers" : base::join(known)));
        }
        const auto bytes = std::as_bytes(std::span(&found->value, 1)).first(type.size);
        return {bytes.begin(), bytes.end()};
    }

    static std::vector<std::byte> scalar_bytes(const json& value, const Layout& type,
                                               const std::string& path) {
        const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
        if (value.is_string() && type.is(Layout::Kind::enumeration)) {
            return enumerator_bytes(text, type, path);
        }
        const std::string problem =
            fmt::format("is {}, which can't hold {}", describe(type), excerpt(value));
        const bool is_special =
            is_floating(type) && base::is_one_of(text, {"inf", "-inf", "nan", "-nan"});
        if (!value.is_number() && !value.is_boolean() && !is_special) {
            refuse_field(path, problem);
        }
        try {
            return parse_array(text, type.scalar).bytes;
        } catch (const UsageError&) {
            refuse_field(path, problem);
        }
    }

    void read_scalar(const json& value, const Layout& type, std::size_t at,
                     const std::string& path) {
        for (const std::byte byte : scalar_bytes(value, type, path)) {
            if (is_set_[at] && bytes_[at] != byte) {
                refuse_field(path, "contradicts another member of its union; give only one");
            }
            is_set_[at] = true;
            bytes_[at++] = byte;
        }
    }

    std::vector<std::byte>& bytes_;
    std::vector<bool> is_set_;
};

std::string format_scalar_field(const Layout& type, const std::byte* value) {
    for (const Enumerator& enumerator : type.enumerators) {
        if (std::memcmp(&enumerator.value, value, type.size) == 0) {
            return '"' + enumerator.name + '"';
        }
    }
    const std::string text =
        format_array({.kind = type.scalar, .bytes = {value, value + type.size}});
    if (type.scalar == TypeKind::boolean && base::is_one_of(text, {"0", "1"})) {
        return text == "1" ? "true" : "false";
    }
    // To JSON's readers, -0 is the integer 0.
    return text.find('n') != base::npos ? '"' + text + '"' : text + (text == "-0" ? ".0" : "");
}

void append_json(const Layout& type, const std::byte* value, std::string& text) {
    if (type.is_scalar()) {
        text += format_scalar_field(type, value);
    } else if (type.element) {
        text += '[';
        for (std::size_t index = 0; index < type.count; ++index) {
            text += index == 0 ? "" : ", ";
            append_json(*type.element, value + (index * type.element->size), text);
        }
        text += ']';
    } else {
        text += '{';
        for (const char* separator = ""; const Field& field : named_fields(type)) {
            text += fmt::format("{}\"{}\": ", std::exchange(separator, ", "), field.name);
            append_json(*field.type, value + field.offset, text);
        }
        text += '}';
    }
}

} // namespace

Array parse_structs(std::string_view text, const LayoutPtr& record) {
    const json value = parse_json(text);
    const std::size_t count = value.is_array() ? value.size() : 1;
    Array array{
        .shape = {count}, .bytes = std::vector<std::byte>(count * record->size), .record = record};
    JsonReader(array.bytes)
        .read(value, value.is_array() ? *array_layout(record, count) : *record, 0, "");
    return array;
}

std::string format_structs(const Array& array) {
    std::string text;
    append_json(*array_layout(array.record, array.bytes.size() / array.record->size),
                array.bytes.data(), text);
    return text;
}

} // namespace kiln::cli
