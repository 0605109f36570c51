#include "operands.hpp"
#include "tuning/outputs.hpp"
#include "tuning/record.hpp"

#include <algorithm>

namespace kiln::algorithms {
namespace {

BuildOptions options_for(const TuningProblem& problem, const Candidate& candidate) {
    BuildOptions options = problem.options;
    for (const auto& [name, value] : candidate.defines) {
        options.defines[name] = value;
    }
    return options;
}

Range range_for(const TuningProblem& problem, const Candidate& candidate) {
    Range range = problem.range;
    range.global = candidate.global.dimensions() != 0 ? candidate.global : range.global;
    range.local = candidate.local.dimensions() != 0 ? candidate.local : range.local;
    return range;
}

Program build_reference(const Device& device, const TuningProblem& problem) {
    if (problem.candidates.empty() || !(problem.tolerance >= 0)) {
        detail::refuse("tune", "it needs a candidate, and a tolerance that isn't negative");
    }
    return device.build(problem.source, options_for(problem, problem.candidates.front()));
}

Tuned choose_fastest(const Device& device, const TuningProblem& problem, std::vector<Trial> trials,
                     bool remembered) {
    const Candidate best = std::ranges::min(trials, {}, [](const Trial& trial) {
                               return std::pair(!trial.failure.empty(), trial.seconds);
                           }).candidate;
    return {best, device.build(problem.source, options_for(problem, best)).kernel(problem.kernel),
            range_for(problem, best), std::move(trials), remembered};
}

/// Each run starts from the arguments' first contents, which may decide how long it takes.
double median_seconds(const Queue& queue, const detail::Outputs& outputs,
                      const std::function<void()>& launch) {
    constexpr double enough_seconds = 0.05;
    std::vector<double> times;
    for (double total = 0; times.size() < 3 || (times.size() < 31 && total < enough_seconds);) {
        outputs.restore();
        const Event start = queue.record();
        launch();
        total += times.emplace_back(elapsed(start, queue.record()).count());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

std::string describe_failure(const Error& error) {
    if (const auto* const compile_error = dynamic_cast<const CompileError*>(&error)) {
        const Diagnostic& first = *std::ranges::find(compile_error->diagnostics(), Severity::error,
                                                     &Diagnostic::severity);
        return first.file + ':' + std::to_string(first.line) + ": " + first.message;
    }
    return error.what();
}

std::vector<Trial> run_trials(const Queue& queue, const TuningProblem& problem,
                              const Kernel& reference) {
    const std::vector<Candidate>& candidates = problem.candidates;
    detail::Outputs outputs(queue, reference.signature(), problem.arguments);
    queue.launch(reference, range_for(problem, candidates.front()), problem.arguments);
    outputs.keep_as_reference();

    // Builds go on in batches and never beside a timing, which they would disturb on a CPU.
    constexpr std::size_t batch = 32;
    std::vector<std::future<Program>> builds;
    std::vector<Trial> trials;
    for (const Candidate& candidate : candidates) {
        const std::size_t index = trials.size();
        if (problem.progress) {
            problem.progress(index, candidates.size());
        }
        while (index % batch == 0 && builds.size() < std::min(index + batch, candidates.size())) {
            builds.push_back(queue.device().build_async(
                problem.source, options_for(problem, candidates[builds.size()])));
        }
        std::ranges::for_each(std::span(builds).subspan(index), &std::future<Program>::wait);

        Trial& trial = trials.emplace_back(Trial{candidate});
        try {
            const Kernel kernel = builds[index].get().kernel(problem.kernel);
            const auto launch = [&] {
                queue.launch(kernel, range_for(problem, candidate), problem.arguments);
            };
            outputs.restore();
            launch();
            trial.failure = outputs.difference(problem.tolerance);
            trial.seconds = trial.failure.empty() ? median_seconds(queue, outputs, launch) : 0;
        } catch (const Error& error) {
            if (index == 0 || error.code() == ErrorCode::device_lost) {
                throw;
            }
            trial.failure = describe_failure(error);
        }
        if (!trials.front().failure.empty()) {
            detail::refuse("tune", "two runs of the reference disagree, so raise the tolerance: " +
                                       trial.failure);
        }
    }
    return trials;
}

} // namespace

std::optional<Tuned> find_tuned(const Device& device, const TuningProblem& problem) {
    const detail::TuningRecord record(device, problem,
                                      build_reference(device, problem).report().source_digest);
    std::optional<std::vector<Trial>> trials = record.load();
    return trials ? std::optional(choose_fastest(device, problem, std::move(*trials), true))
                  : std::nullopt;
}

Tuned tune(const Queue& queue, const TuningProblem& problem) {
    const Device device = queue.device();
    if (std::optional<Tuned> known = problem.again ? std::nullopt : find_tuned(device, problem)) {
        return std::move(*known);
    }
    const Program reference = build_reference(device, problem);
    std::vector<Trial> trials = run_trials(queue, problem, reference.kernel(problem.kernel));
    if (problem.progress) {
        problem.progress(trials.size(), trials.size());
    }
    detail::TuningRecord(device, problem, reference.report().source_digest).store(trials);
    return choose_fastest(device, problem, std::move(trials), false);
}

} // namespace kiln::algorithms
