#include "build/bundle/labels.hpp"

#include "base/bytes/digest.hpp"
#include "base/files/paths.hpp"
#include "base/text/words.hpp"

#include <kiln/detail/build_flags.hpp>

#include <fmt/core.h>

#include <set>

namespace kiln::detail {
namespace {

/// Quoted as for a shell, so that no two lists of words give the same text.
std::string as_word(std::string text) {
    if (text.find_first_of(" '") == std::string::npos) {
        return text;
    }
    base::replace_all(text, "'", "'\\''");
    return '\'' + text + '\'';
}

std::vector<std::string> words_in(std::string_view text) {
    std::vector<std::string> words(text.empty() ? 0 : 1);
    for (bool is_quoted = false; !text.empty(); text.remove_prefix(1)) {
        if (is_quoted && text.starts_with(R"('\'')")) {
            text.remove_prefix(3);
            words.back() += '\'';
        } else if (text.front() == '\'') {
            is_quoted = !is_quoted;
        } else if (text.front() == ' ' && !is_quoted) {
            words.emplace_back();
        } else {
            words.back() += text.front();
        }
    }
    return words;
}

} // namespace

std::string bundle_name(const Source::Part& part) {
    return part.text ? fmt::format("{} (text {})", part.name, base::Digest::of(*part.text).hex())
                     : base::with_slashes(base::normal_path(part.name).string());
}

std::string describe_options(const BuildOptions& options, const std::string& backend) {
    std::vector<std::string> words;
    words.reserve(options.defines.size());
    for (const auto& [name, value] : options.defines) {
        words.push_back(as_word(fmt::format("-D{}={}", name, value.text())));
    }
    for (const std::string& name : std::set(options.undefines.begin(), options.undefines.end())) {
        words.push_back(as_word("-U" + name));
    }
    for (const BuildFlag& flag : build_flags) {
        if (flag.request != nullptr && flag.is_on(options)) {
            words.emplace_back(flag.label());
        }
    }
    if (const std::string standard = standard_label(options); !standard.empty()) {
        words.push_back(standard);
    }
    if (const auto raw = options.raw_options.find(backend); raw != options.raw_options.end()) {
        for (const std::string& option : raw->second) {
            words.push_back(as_word(fmt::format("--raw={}={}", backend, option)));
        }
    }
    return base::join(words, " ");
}

BuildOptions described_options(std::string_view description) {
    BuildOptions options{.self_contained = true};
    for (const std::string& whole : words_in(description)) {
        std::string_view word = whole;
        const auto take_name = [&] {
            const std::string_view name = word.substr(0, word.find('='));
            word.remove_prefix(std::min(name.size() + 1, word.size()));
            return std::string(name);
        };
        if (base::take_prefix(word, "-D")) {
            const std::string name = take_name();
            options.defines[name] = word;
        } else if (base::take_prefix(word, "-U")) {
            options.undefines.emplace_back(word);
        } else if (base::take_prefix(word, "--std=")) {
            options.standard = word;
        } else if (base::take_prefix(word, "--raw=")) {
            const std::string backend = take_name();
            options.raw_options[backend].emplace_back(word);
        } else if (const auto flag = std::ranges::find(build_flags, word, &BuildFlag::label);
                   flag != build_flags.end()) {
            options.*flag->option = true;
        }
    }
    return options;
}

std::string device_kind(const DeviceInfo& device) {
    return fmt::format("{} by {}, driver {}", device.name, device.vendor, device.driver);
}

} // namespace kiln::detail
