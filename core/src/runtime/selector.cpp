#include "runtime/selector.hpp"

#include "api/raise.hpp"
#include "base/text/words.hpp"

#include <kiln/device.hpp>

#include <algorithm>
#include <charconv>

namespace kiln::detail {
namespace {

constexpr std::string_view name_prefix = "name=";

std::optional<DeviceType> as_type(std::string_view word) {
    for (const DeviceType type : {DeviceType::gpu, DeviceType::cpu, DeviceType::accelerator}) {
        if (word == to_string(type)) {
            return type;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> as_index(std::string_view word) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), index);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(index)
                                                                    : std::nullopt;
}

bool is_backend_name(std::string_view word) {
    const auto fits = [](char c) { return base::is_identifier_char(c) || c == '-'; };
    return !word.empty() && !base::is_digit(word.front()) && word.front() != '-' &&
           std::ranges::all_of(word, fits);
}

/// Returns whether `field` fits where it stands.
bool add_field(Selector& selector, std::string_view field, bool first) {
    if (selector.index) {
        return false;
    }
    if (const auto type = as_type(field)) {
        return !std::exchange(selector.type, type);
    }
    if (first && is_backend_name(field)) {
        selector.backend = field;
        return true;
    }
    selector.index = as_index(field);
    return selector.index.has_value();
}

} // namespace

Selector Selector::parse(std::string_view text) {
    const std::string lower = base::lower_case(base::trim(text));
    Selector selector;
    bool valid = true;
    for (std::size_t start = 0; valid && !lower.empty() && start <= lower.size();) {
        const std::string_view rest = base::trim(std::string_view(lower).substr(start));
        if (rest.starts_with(name_prefix)) {
            selector.name = base::trim(rest.substr(name_prefix.size()));
            valid = !selector.name.empty() && !selector.index;
            break;
        }
        valid = add_field(selector, base::trim(rest.substr(0, rest.find(':'))), start == 0);
        start = std::min(lower.find(':', start), lower.size()) + 1;
    }
    if (!valid) {
        raise(ErrorCode::invalid_config,
              "'{}' is not a device selector; write gpu, cpu, BACKEND, BACKEND:0, BACKEND:gpu or "
              "BACKEND:name=TEXT",
              text);
    }
    return selector;
}

bool Selector::admits(const DeviceInfo& device) const {
    return admits_backend(device.backend) && type.value_or(device.type) == device.type &&
           base::lower_case(device.name).find(name) != std::string::npos;
}

} // namespace kiln::detail
