#include "cli/commands/commands.hpp"
#include "cli/io/console.hpp"
#include "cli/io/progress_bar.hpp"
#include "cli/values/counts.hpp"
#include "cli/values/kernel_call.hpp"

#include <kiln/algorithms/tuner.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kiln::cli {
namespace {

using algorithms::Candidate;

BuildOptions options_with(const Candidate& candidate, const Options& options) {
    BuildOptions build = options.build;
    for (const auto& [name, value] : candidate.defines) {
        build.defines[name] = value;
    }
    return build;
}

/// A candidate's global size: --global, divided by --per-item, and with --round-up rounded up to
/// whole work-groups.
Extent global_for(const Candidate& candidate, const Range& range, const Options& options) {
    std::array<std::size_t, 3> counts{range.global[0], range.global[1], range.global[2]};
    const auto names =
        options.per_item ? split_at_commas(*options.per_item) : std::vector<std::string_view>();
    const Extent& local = candidate.local.dimensions() != 0 ? candidate.local : range.local;
    const std::map<std::string, Define> defines = options_with(candidate, options).defines;
    if (names.size() > range.global.dimensions()) {
        throw UsageError("--per-item has more dimensions than --global");
    }
    for (std::size_t axis = 0; axis < range.global.dimensions(); ++axis) {
        if (axis < names.size()) {
            const auto define = defines.find(std::string(names[axis]));
            const std::size_t step =
                parse_count(define != defines.end() ? define->second.text() : names[axis]);
            if (step == 0) {
                throw UsageError("--per-item must be at least 1");
            }
            counts.at(axis) = round_up(counts.at(axis), step) / step;
        }
        if (options.round_up && local[axis] != 0) {
            counts.at(axis) = round_up(counts.at(axis), local[axis]);
        }
    }
    const auto [x, y, z] = counts;
    return std::array{Extent(x), Extent(x, y), Extent(x, y, z)}.at(range.global.dimensions() - 1);
}

std::vector<Candidate> read_candidates(const Range& range, const Options& options) {
    std::map<std::string, std::vector<Define>> defines;
    std::size_t count = std::max<std::size_t>(options.try_locals.size(), 1);
    for (const std::string& text : options.try_defines) {
        const auto [name, values] = split_assignment(text, "--try NAME=VALUE,VALUE...");
        std::ranges::copy(split_at_commas(values), std::back_inserter(defines[name]));
        if (count *= defines[name].size(); count > 100'000) {
            throw UsageError("that makes more than 100000 candidates");
        }
    }
    std::vector<Extent> locals;
    locals.reserve(options.try_locals.size());
    for (const std::string& text : options.try_locals) {
        locals.push_back(parse_extent("--try-local", text));
    }
    if (defines.empty() && locals.empty()) {
        throw UsageError("there is nothing to choose from; add --try or --try-local");
    }
    std::vector<Candidate> candidates = algorithms::combinations(defines, locals);
    for (Candidate& candidate : candidates) {
        const Extent global = global_for(candidate, range, options);
        candidate.global = global == range.global ? Extent() : global;
    }
    return candidates;
}

nlohmann::ordered_json candidate_json(const Candidate& candidate) {
    nlohmann::ordered_json json{{"defines", nlohmann::ordered_json::object()}};
    for (const auto& [name, value] : candidate.defines) {
        json["defines"][name] = value.text();
    }
    for (const auto& [key, extent] :
         {std::pair("local", candidate.local), std::pair("global", candidate.global)}) {
        for (std::size_t axis = 0; axis < extent.dimensions(); ++axis) {
            json[key].push_back(extent[axis]);
        }
    }
    return json;
}

void print_tuned(const algorithms::Tuned& tuned, bool as_json) {
    nlohmann::ordered_json json{{"best", candidate_json(tuned.best)},
                                {"remembered", tuned.remembered}};
    std::vector<std::vector<std::string>> rows{{"CANDIDATE", "TIME"}};
    for (const auto& [candidate, seconds, failure] : tuned.trials) {
        nlohmann::ordered_json& own = json["trials"].emplace_back(candidate_json(candidate));
        if (failure.empty()) {
            own["seconds"] = seconds;
        } else {
            own["failure"] = failure;
        }
        rows.push_back({to_string(candidate), failure.empty()
                                                  ? fmt::format("{:.4f} ms", seconds * 1e3)
                                                  : "dropped: " + failure});
    }
    if (as_json) {
        print_json(json);
        return;
    }
    print_table(rows);
    fmt::print("best{}: {}\n", tuned.remembered ? ", as remembered" : "", to_string(tuned.best));
}

} // namespace

int tune_kernel(const Runtime& runtime, const Options& options) {
    const Range range = parse_range(options);
    ProgressBar bar("tuning");
    algorithms::TuningProblem problem{
        .source = options.source_of(options.files.front()),
        .kernel = options.kernel,
        .range = range,
        .candidates = read_candidates(range, options),
        .options = options.build,
        .again = options.again,
        .progress = [&](std::size_t done, std::size_t total) { bar.show(done, total); }};
    problem.tolerance = options.tolerance.value_or(problem.tolerance);

    const Device device = runtime.device();
    const BuildOptions build = options_with(problem.candidates.front(), options);
    const Kernel reference = device.build(problem.source, build).kernel(options.kernel);
    ParameterLayouts layouts(device, options, build, reference.signature());
    problem.arguments = arguments_of(read_values(device.queue(), layouts, options));

    const algorithms::Tuned tuned = algorithms::tune(device.queue(), problem);
    bar.clear();
    print_tuned(tuned, options.json);
    return exit_done;
}

} // namespace kiln::cli
