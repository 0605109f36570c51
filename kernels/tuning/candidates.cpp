// Makes lists of candidates, and spells one as text.
#include "tuning/record.hpp"

namespace kiln::algorithms {

std::vector<Candidate> combinations(const std::map<std::string, std::vector<Define>>& defines,
                                    const std::vector<Extent>& locals) {
    std::vector<Candidate> all(1);
    const auto vary = [&](const auto& values, const auto& set) {
        std::vector<Candidate> varied;
        for (const Candidate& candidate : all) {
            for (const auto& value : values) {
                set(varied.emplace_back(candidate), value);
            }
        }
        all = std::move(varied);
    };
    for (const auto& define : defines) {
        vary(define.second, [&](Candidate& candidate, const Define& value) {
            candidate.defines[define.first] = value;
        });
    }
    if (!locals.empty()) {
        vary(locals, [](Candidate& candidate, const Extent& local) { candidate.local = local; });
    }
    return all;
}

std::string detail::extent_text(const Extent& extent) {
    std::string text;
    for (std::size_t axis = 0; axis < extent.dimensions(); ++axis) {
        text += (axis == 0 ? "" : ",") + std::to_string(extent[axis]);
    }
    return text;
}

std::string to_string(const Candidate& candidate) {
    std::string text;
    for (const auto& [name, value] : candidate.defines) {
        text += " -D" + name + '=' + value.text();
    }
    if (candidate.local.dimensions() != 0) {
        text += " --local " + detail::extent_text(candidate.local);
    }
    if (candidate.global.dimensions() != 0) {
        text += " --global " + detail::extent_text(candidate.global);
    }
    return text.empty() ? "the defaults" : text.substr(1);
}

} // namespace kiln::algorithms
