// The names of the checks, and findings as text.
#include "base/text/spelling.hpp"
#include "base/text/words.hpp"
#include "errors/raise.hpp"

#include <fmt/format.h>

namespace kiln {
namespace {

/// In the order of Check.
constexpr std::array<std::pair<const char*, bool Checks::*>, 6> named_checks{
    {{"bounds", &Checks::bounds},
     {"uninitialized", &Checks::uninitialized},
     {"races", &Checks::races},
     {"barriers", &Checks::barriers},
     {"arithmetic", &Checks::arithmetic},
     {"queues", &Checks::queues}}};

std::vector<std::string> names_of(const Checks& checks) {
    std::vector<std::string> names;
    for (const auto& [name, member] : named_checks) {
        if (checks.*member) {
            names.emplace_back(name);
        }
    }
    return names;
}

std::string text_of(const std::vector<CheckFinding>& findings) {
    std::string text;
    for (const CheckFinding& finding : findings) {
        text += (text.empty() ? "" : "\n") + to_string(finding);
    }
    return text;
}

} // namespace

const char* to_string(Check check) noexcept {
    const auto index = static_cast<std::size_t>(check);
    return index < named_checks.size() ? named_checks[index].first : "unknown";
}

std::string to_string(const Checks& checks) { return base::join(names_of(checks), ","); }

Checks Checks::parse(std::string_view text) {
    if (base::is_one_of(text, {"1", "true", "0", "false"})) {
        return base::is_one_of(text, {"1", "true"}) ? all() : Checks();
    }
    const std::vector<std::string> names = names_of(all());
    Checks checks;
    for (const std::string_view part : base::split(text, ',')) {
        const std::string_view name = base::trim(part);
        const auto known = std::ranges::find(names, name);
        if (known == names.end()) {
            detail::raise(ErrorCode::invalid_config, "'{}' is no check; there are {}{}", name,
                          base::join(names), base::did_you_mean(name, names));
        }
        checks.*named_checks.at(static_cast<std::size_t>(known - names.begin())).second = true;
    }
    return checks;
}

std::string to_string(const CheckFinding& finding) {
    std::string text = to_string(
        Diagnostic{.file = finding.file,
                   .line = finding.line,
                   .column = finding.column,
                   .message = fmt::format("{} [{}]", finding.message, to_string(finding.check))});
    if (finding.work_item) {
        text += fmt::format("\n  in work-item ({})", fmt::join(*finding.work_item, ", "));
    }
    if (const std::size_t others = finding.other_items; others != 0) {
        text += fmt::format(", and in {} other{}", others, others == 1 ? "" : "s");
    }
    return text;
}

CheckError::CheckError(std::vector<CheckFinding> findings, std::string backend)
    : DeviceError(ErrorCode::check_failed, text_of(findings), std::move(backend)),
      findings_(std::make_shared<const std::vector<CheckFinding>>(std::move(findings))) {}

} // namespace kiln
