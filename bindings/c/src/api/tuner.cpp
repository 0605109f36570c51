#include <kiln/c/tuner.h>

#include "boundary/launch_arguments.hpp"
#include "boundary/objects.hpp"
#include "boundary/parameters.hpp"

#include <kiln/algorithms/dynamic.hpp>

#include <algorithm>

namespace kiln::c {

static const kiln_trial* describe(Description& description, const algorithms::Trial& trial) {
    auto& made = description.make<kiln_trial>();
    made.candidate = description.text(to_string(trial.candidate));
    made.failure = description.text(trial.failure);
    made.seconds = trial.seconds;
    return &made;
}

namespace {

algorithms::Candidate candidate_of(const kiln_candidate& given, std::size_t dimensions) {
    algorithms::Candidate candidate;
    candidate.local = optional_extent_of(given.local, dimensions, "candidates.local");
    candidate.global = optional_extent_of(given.global, dimensions, "candidates.global");
    for (const kiln_define& define : list_of(given.defines, given.define_count, "defines")) {
        candidate.defines[text_of(define.name, "defines.name")] =
            define.text != nullptr ? Define(define.text) : Define();
    }
    return candidate;
}

/// The tuner builds the same, so one of the two finds it in the cache.
dynamic::AnyKernel kernel_of(const Device& device, const algorithms::TuningProblem& problem,
                             const algorithms::Candidate& candidate) {
    BuildOptions options = problem.options;
    for (const auto& [name, value] : candidate.defines) {
        options.defines[name] = value;
    }
    return {device.build(problem.source, options), problem.kernel};
}

algorithms::TuningProblem problem_of(const Device& device, const kiln_tuning_problem* pointer) {
    const kiln_tuning_problem& given = required(pointer, "problem");
    check_struct_size(given.struct_size, sizeof given, "problem");
    const Use source = use(given.source, "source");
    algorithms::TuningProblem problem{.source = *source};
    problem.kernel = text_of(given.kernel, "kernel");
    problem.range = range_of(&given.range);
    problem.options = options_of(given.options);
    problem.tolerance = given.tolerance;
    problem.size = given.size != nullptr ? given.size : "";
    problem.again = given.again != 0;
    if (given.progress != nullptr) {
        problem.progress = [&given](std::size_t done, std::size_t total) {
            given.progress(given.user_data, done, total);
        };
    }
    for (const kiln_candidate& candidate :
         list_of(given.candidates, given.candidate_count, "candidates")) {
        problem.candidates.push_back(candidate_of(candidate, given.range.dimensions));
    }
    if (problem.candidates.empty()) {
        reject("candidates", "is empty");
    }
    const LaunchArguments arguments(given.arguments, given.argument_count);
    problem.arguments =
        kernel_of(device, problem, problem.candidates.front()).arguments(arguments.list());
    return problem;
}

kiln_range c_range_of(const Range& range) {
    kiln_range made{};
    made.dimensions = range.global.dimensions();
    for (std::size_t dimension = 0; dimension < made.dimensions; ++dimension) {
        made.global[dimension] = range.global[dimension];
        made.local[dimension] = range.local[dimension];
        made.offset[dimension] = range.offset[dimension];
    }
    made.shared_memory = range.shared_memory;
    return made;
}

void hand_out(const Device& device, const algorithms::TuningProblem& problem,
              const algorithms::Tuned& result, kiln_kernel& kernel, const kiln_tuned*& tuned) {
    const dynamic::AnyKernel best_kernel = kernel_of(device, problem, result.best);
    const auto best = std::ranges::find_if(result.trials, [&](const algorithms::Trial& trial) {
        return to_string(trial.candidate) == to_string(result.best);
    });
    tuned = make_owned([&](Description& description) -> auto& {
        auto& made = description.make<kiln_tuned>();
        made.range = c_range_of(result.range);
        description.list(result.trials, made.trials, made.trial_count);
        made.best = static_cast<std::size_t>(best - result.trials.begin());
        made.remembered = result.remembered;
        return made;
    });
    kernel = make<kiln_kernel>(best_kernel);
}

} // namespace
} // namespace kiln::c

using namespace kiln::c;

kiln_status kiln_tuning_problem_init(kiln_tuning_problem* problem, size_t size) {
    return guarded(__func__, [&] {
        check_struct_size(size, sizeof *problem, "problem");
        output(problem, "problem");
        problem->struct_size = size;
        problem->tolerance = kiln::algorithms::TuningProblem{.source = ""}.tolerance;
    });
}

kiln_status kiln_tune(kiln_queue queue, const kiln_tuning_problem* problem, kiln_kernel* kernel,
                      const kiln_tuned** tuned) {
    return guarded(__func__, [&] {
        output(kernel, "kernel");
        output(tuned, "tuned");
        const Use used = use(queue, "queue");
        const kiln::algorithms::TuningProblem asked = problem_of(used->device(), problem);
        hand_out(used->device(), asked, kiln::algorithms::tune(*used, asked), *kernel, *tuned);
    });
}

kiln_status kiln_find_tuned(kiln_device device, const kiln_tuning_problem* problem,
                            kiln_kernel* kernel, const kiln_tuned** tuned) {
    return guarded(__func__, [&] {
        output(kernel, "kernel");
        output(tuned, "tuned");
        const Use used = use(device, "device");
        const kiln::algorithms::TuningProblem asked = problem_of(*used, problem);
        if (const auto found = kiln::algorithms::find_tuned(*used, asked)) {
            hand_out(*used, asked, *found, *kernel, *tuned);
        }
    });
}
