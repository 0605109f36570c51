#include "piglit/description.hpp"

#include <fstream>
#include <iterator>
#include <sstream>

namespace piglit {
namespace {

std::string trimmed(const std::string& text) {
    const std::size_t first = text.find_first_not_of(" \t\r");
    return first == std::string::npos
               ? ""
               : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

std::string settings_text(const std::filesystem::path& file) {
    std::ifstream stream(file);
    std::string text(std::istreambuf_iterator<char>(stream), {});
    if (stream && file.extension() != ".cl") {
        return text;
    }
    const std::size_t start = text.find("/*!");
    const std::size_t end = text.find("!*/");
    if (start == std::string::npos || end == std::string::npos) {
        throw std::runtime_error("the file can't be read, or has no settings");
    }
    return text.substr(start + 3, end - start - 3);
}

/// Joins continued lines, and drops comments.
bool next_line(std::istream& stream, std::string& line) {
    line.clear();
    for (std::string part; std::getline(stream, part);) {
        line += trimmed(part.substr(0, part.find('#')));
        if (!line.ends_with('\\')) {
            return true;
        }
        line.back() = ' ';
    }
    return !line.empty();
}

void add_setting(Test& test, const std::string& line) {
    const std::size_t colon = line.find(':');
    if (colon == std::string::npos) {
        throw std::runtime_error("'" + line + "' is no setting");
    }
    const std::string key = trimmed(line.substr(0, colon));
    const std::string value = trimmed(line.substr(colon + 1));
    if (key == "arg_in" || key == "arg_out") {
        (key == "arg_in" ? test.inputs : test.outputs).push_back(value);
    } else {
        test.settings[key] = value;
    }
}

} // namespace

std::string Test::setting(const std::string& key) const {
    const auto found = settings.find(key);
    return found == settings.end() ? "" : found->second;
}

Description read_description(const std::filesystem::path& file) {
    Description description;
    std::istringstream stream(settings_text(file));
    for (std::string line; next_line(stream, line);) {
        if (line == "[program source]") {
            description.source.assign(std::istreambuf_iterator<char>(stream), {});
        } else if (line == "[test]") {
            description.tests.push_back(description.config);
        } else if (!line.empty() && line != "[config]") {
            add_setting(description.tests.empty() ? description.config : description.tests.back(),
                        line);
        }
    }
    return description;
}

std::vector<std::string> words_of(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

} // namespace piglit
