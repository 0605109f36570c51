// The tuner runs the first candidate, the "reference", and keeps its output. Then it runs each
// candidate from the same initial data, drops those that fail or give another output, and times the
// rest. The times are stored, so a later call only has to build the fastest.
#include "building_blocks/operands.hpp"
#include "tuning/outputs.hpp"
#include "tuning/record.hpp"

#include <kiln/runtime.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>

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
    if (problem.candidates.empty() || !std::isfinite(problem.tolerance) || problem.tolerance < 0) {
        detail::refuse("tune", "it needs a candidate, and a finite tolerance that isn't negative");
    }
    return device.build(problem.source, options_for(problem, problem.candidates.front()));
}

/// Builds the fastest candidate that worked. Also returns the digest of that build's sources.
std::pair<Tuned, std::string> choose_fastest(const Device& device, const TuningProblem& problem,
                                             std::vector<Trial> trials, bool remembered) {
    const auto failures_last = [](const Trial& trial) {
        return std::pair(!trial.failure.empty(), trial.seconds);
    };
    const Candidate best = std::ranges::min(trials, {}, failures_last).candidate;
    const Program program = device.build(problem.source, options_for(problem, best));
    return {{best, program.kernel(problem.kernel), range_for(problem, best), std::move(trials),
             remembered},
            program.report().source_digest};
}

using Launch = std::function<void()>;
using Stopwatch = double (*)(const Queue&, const Launch&);

double device_seconds(const Queue& queue, const Launch& launch) {
    const Event start = queue.record();
    launch();
    return elapsed(start, queue.record()).count();
}

/// Unlike `device_seconds`, this includes the time to launch and to wait.
double host_seconds(const Queue& queue, const Launch& launch) {
    queue.finish();
    const auto start = std::chrono::steady_clock::now();
    launch();
    queue.finish();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The median of 3 to 31 runs, or 0 if the stopwatch doesn't work. Each run starts from the
/// arguments' initial contents, since those may decide how long it takes.
double median_seconds(const Queue& queue, const detail::Outputs& outputs, Stopwatch stopwatch,
                      const Launch& launch) {
    constexpr double enough_seconds = 0.05;
    // No launch is this quick. Some drivers make times up, such as 1 ns for every command.
    constexpr double implausible_seconds = 50e-9;
    std::vector<double> times;
    for (double total = 0; times.size() < 3 || (times.size() < 31 && total < enough_seconds);) {
        const kiln::detail::QueueTurn turn(queue);
        outputs.restore();
        total += times.emplace_back(stopwatch(queue, launch));
        if (times.back() <= implausible_seconds) {
            return 0;
        }
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

/// Times the working candidates by the host's clock, for a device whose timers stand still or are
/// too coarse. Times of two clocks can't be compared, so all are taken again.
void time_on_host(const Queue& queue, const TuningProblem& problem, const detail::Outputs& outputs,
                  std::vector<Trial>& trials) {
    for (Trial& trial : trials) {
        if (trial.failure.empty()) {
            const Kernel kernel = queue.device()
                                      .build(problem.source, options_for(problem, trial.candidate))
                                      .kernel(problem.kernel);
            trial.seconds = median_seconds(queue, outputs, host_seconds, [&] {
                queue.launch(kernel, range_for(problem, trial.candidate), problem.arguments);
            });
        }
    }
}

std::string describe_failure(const Error& error) {
    if (const auto* const compile_error = dynamic_cast<const CompileError*>(&error)) {
        const Diagnostic& first = *std::ranges::find(compile_error->diagnostics(), Severity::error,
                                                     &Diagnostic::severity);
        return first.file + ':' + std::to_string(first.line) + ": " + first.message;
    }
    return error.what();
}

/// Two tunings at once on one device would disturb each other's times, and any outputs that they
/// share.
std::recursive_mutex& tuning_mutex(const Device& device) {
    static std::mutex of_map;
    static std::map<std::string, std::recursive_mutex> by_selector;
    const std::lock_guard lock(of_map);
    return by_selector[device.selector()];
}

struct Trials {
    std::vector<Trial> all;
    /// False if a candidate ran out of memory. It might not next time, so the result isn't stored.
    bool would_recur = true;
};

Trials run_trials(const Queue& queue, const TuningProblem& problem, const Kernel& reference) {
    const std::vector<Candidate>& candidates = problem.candidates;
    detail::Outputs outputs(queue, reference.signature(), problem.arguments);
    queue.launch(reference, range_for(problem, candidates.front()), problem.arguments);
    if (!outputs.keep_as_reference()) {
        queue.device().runtime().log(
            LogLevel::warning, "tune: '" + problem.kernel +
                                   "' changes none of these arguments, so a "
                                   "candidate that does nothing would pass; give it other values");
    }

    // Candidates are built in parallel, a batch at a time. Timing waits for the whole batch, since
    // a build would disturb it on a CPU device.
    constexpr std::size_t batch = 32;
    std::vector<std::future<Program>> builds;
    Trials trials;
    for (const Candidate& candidate : candidates) {
        const std::size_t index = trials.all.size();
        if (problem.progress) {
            problem.progress(index, candidates.size());
        }
        while (index % batch == 0 && builds.size() < std::min(index + batch, candidates.size())) {
            builds.push_back(queue.device().build_async(
                problem.source, options_for(problem, candidates[builds.size()])));
        }
        std::ranges::for_each(std::span(builds).subspan(index), &std::future<Program>::wait);

        Trial& trial = trials.all.emplace_back(Trial{candidate});
        try {
            const Kernel kernel = builds[index].get().kernel(problem.kernel);
            const auto launch = [&] {
                queue.launch(kernel, range_for(problem, candidate), problem.arguments);
            };
            outputs.restore();
            launch();
            trial.failure = outputs.difference(problem.tolerance);
            trial.seconds =
                trial.failure.empty() ? median_seconds(queue, outputs, device_seconds, launch) : 0;
        } catch (const Error& error) {
            if (index == 0 || error.code() == ErrorCode::device_lost) {
                throw;
            }
            trial.failure = describe_failure(error);
            trials.would_recur = trials.would_recur && error.code() != ErrorCode::out_of_memory;
        }
        if (!trials.all.front().failure.empty()) {
            detail::refuse("tune", "two runs of the reference disagree, so raise the tolerance: " +
                                       trial.failure);
        }
    }
    if (std::ranges::any_of(trials.all, detail::lacks_time)) {
        time_on_host(queue, problem, outputs, trials.all);
    }
    return trials;
}

} // namespace

std::optional<Tuned> find_tuned(const Device& device, const TuningProblem& problem) {
    const detail::TuningRecord record(device, problem,
                                      build_reference(device, problem).report().source_digest);
    std::optional<detail::TuningResult> result = record.load();
    if (!result) {
        return std::nullopt;
    }
    try {
        auto [tuned, digest] =
            choose_fastest(device, problem, std::move(result->trials), /*remembered=*/true);
        return digest == result->best_source_digest ? std::optional(std::move(tuned))
                                                    : std::nullopt;
    } catch (const CompileError&) {
        // A header that only the winner reads has changed, or the compiler has.
        return std::nullopt;
    }
}

Tuned tune(const Queue& queue, const TuningProblem& problem) {
    const Device device = queue.device();
    const std::lock_guard alone(tuning_mutex(device));
    if (std::optional<Tuned> known = problem.again ? std::nullopt : find_tuned(device, problem)) {
        return std::move(*known);
    }
    const Program reference = build_reference(device, problem);
    Trials trials = run_trials(queue, problem, reference.kernel(problem.kernel));
    if (problem.progress) {
        problem.progress(trials.all.size(), trials.all.size());
    }
    auto [tuned, digest] =
        choose_fastest(device, problem, std::move(trials.all), /*remembered=*/false);
    // The times of a checked run say nothing of other runs.
    if (trials.would_recur && !device.runtime().config().check.any()) {
        detail::TuningRecord(device, problem, reference.report().source_digest)
            .store({tuned.trials, digest});
    }
    return tuned;
}

} // namespace kiln::algorithms
