#include "cli/values/given_fields.hpp"

#include "base/text/words.hpp"
#include "cli/usage_error.hpp"

#include <fmt/core.h>

namespace kiln::cli {
namespace {

std::vector<Field> lanes_of(const Layout& vector) {
    std::vector<Field> lanes;
    lanes.reserve(vector.count);
    for (std::size_t lane = 0; lane < vector.count; ++lane) {
        lanes.push_back(
            {vector.count <= 4 ? std::string(1, "xyzw"[lane]) : fmt::format("s{:x}", lane),
             lane * vector.element->size, vector.element});
    }
    return lanes;
}

} // namespace

std::vector<Field> given_fields(const Layout& type, std::span<const std::string> names,
                                const std::string& path) {
    const std::vector<Field> fields =
        type.is(Layout::Kind::vector) ? lanes_of(type) : named_fields(type);
    std::vector<Field> given;
    for (const std::string& name : names) {
        const auto field = std::ranges::find(fields, name, &Field::name);
        if (field == fields.end()) {
            std::vector<std::string> known(fields.size());
            std::ranges::transform(fields, known.begin(), &Field::name);
            refuse_field(path_to(path, name), "is unknown; the fields are " + base::join(known));
        }
        given.push_back(*field);
    }
    for (const Field& field : fields) {
        if (std::ranges::none_of(given,
                                 [&](const Field& other) { return overlap(field, other); })) {
            refuse_field(path_to(path, field.name), "is missing");
        }
    }
    return given;
}

std::string path_to(const std::string& path, const std::string& field) {
    return path.empty() ? field : path + '.' + field;
}

void refuse_field(const std::string& path, const std::string& problem) {
    const bool is_element = path.starts_with('[') && path.find('.') == base::npos;
    throw UsageError(
        path.empty() ? "it " + problem
                     : fmt::format("{} '{}' {}", is_element ? "element" : "field", path, problem));
}

} // namespace kiln::cli
