#include "build/bundle/labels.hpp"

#include "base/bytes/digest.hpp"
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

} // namespace

std::string bundle_name(const Source::Part& part) {
    return part.text ? fmt::format("{} (text {})", part.name, base::Digest::of(*part.text).hex())
                     : std::filesystem::path(part.name).lexically_normal().generic_string();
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

std::string device_kind(const DeviceInfo& device) {
    return fmt::format("{} by {}, driver {}", device.name, device.vendor, device.driver);
}

} // namespace kiln::detail
