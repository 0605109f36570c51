#include "cuda/translate/library.hpp"

#include "shared/text.hpp"

#include <array>
#include <cctype>
#include <map>

namespace kiln::cuda {
namespace {

/// A section needs only those before it.
constexpr auto library_files = std::to_array<std::string_view>({
#include "types.cuh.inc"
    ,
#include "access.cuh.inc"
    ,
#include "vectors.cuh.inc"
    ,
#include "work_items.cuh.inc"
    ,
#include "math.cuh.inc"
    ,
#include "common.cuh.inc"
    ,
#include "integers.cuh.inc"
    ,
#include "conversions.cuh.inc"
    ,
#include "images.cuh.inc"
});

struct Sections {
    std::vector<std::string_view> texts;
    std::map<std::string_view, std::size_t> by_name;
};

Sections read_sections() {
    constexpr std::string_view opener = "\n//: ";
    Sections sections;
    for (const std::string_view file : library_files) {
        for (std::size_t start = file.find(opener); start != shared::npos;) {
            const std::size_t names = start + opener.size();
            const std::size_t body = file.find('\n', names);
            start = file.find(opener, body);
            for (const std::string_view name :
                 shared::split(file.substr(names, body - names), ' ')) {
                sections.by_name[name] = sections.texts.size();
            }
            sections.texts.push_back(file.substr(body, start - body));
        }
    }
    return sections;
}

bool is_word_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

/// Leaves out comments, members, and CUDA's own names, which stand after `::`.
std::vector<std::string_view> names_in(std::string_view code) {
    std::vector<std::string_view> names;
    for (std::string_view line : shared::split(code, '\n')) {
        line = line.substr(0, line.find("//"));
        for (std::size_t at = 0; at < line.size(); ++at) {
            const std::size_t start = at;
            while (at < line.size() && is_word_character(line[at])) {
                ++at;
            }
            if (at != start && (start == 0 || (line[start - 1] != ':' && line[start - 1] != '.'))) {
                names.push_back(line.substr(start, at - start));
            }
        }
    }
    return names;
}

/// Adds the section of that name and those that it needs. Returns false if there is none.
bool select(const Sections& sections, std::string_view name, std::set<std::size_t>& selected) {
    const auto section = sections.by_name.find(name);
    if (section != sections.by_name.end() && selected.insert(section->second).second) {
        for (const std::string_view needed : names_in(sections.texts[section->second])) {
            select(sections, needed, selected);
        }
    }
    return section != sections.by_name.end();
}

} // namespace

std::string Library::use(const std::string& name) {
    used_.insert(name);
    return "cl::" + name;
}

std::string Library::use_on_lanes(const std::string& name) {
    used_.insert(name);
    used_on_lanes_.insert(name);
    return "cl::each::" + name;
}

std::string Library::text() const {
    static const Sections sections = read_sections();
    std::set<std::size_t> selected;
    std::string macro_calls;
    const auto call = [&](const char* macro, const std::string& name) {
        select(sections, macro, selected);
        macro_calls.append(macro).append("(").append(name).append(")\n");
    };
    for (const std::string& name : used_) {
        if (!select(sections, name, selected)) {
            call("KILN_FROM_CUDA", name);
        }
    }
    for (const std::string& name : used_on_lanes_) {
        call("KILN_EACH", name);
    }
    std::string text = "namespace cl {\n";
    for (const std::size_t section : selected) {
        text += sections.texts[section];
    }
    return text + '\n' + macro_calls + "} // namespace cl\n";
}

} // namespace kiln::cuda
