#include "arguments.hpp"
#include "records.hpp"

#include <kiln/algorithms/tuner.hpp>

namespace kiln::python {
namespace {

/// From a tuple of its macros' texts, its local size and its range.
algorithms::Candidate candidate_of(nb::handle given) {
    algorithms::Candidate candidate{.local = extent_of(given[1], "local"),
                                    .global = extent_of(given[2], "the range")};
    for (const auto& [name, text] : nb::cast<nb::dict>(given[0])) {
        candidate.defines[nb::cast<std::string>(name)] = nb::cast<std::string>(text);
    }
    return candidate;
}

/// `settings` is a tuple of the tolerance, the size's name and whether to tune again. `reference`
/// is the first candidate's kernel. Returns the best candidate's number, its range and local size,
/// a pair of seconds and failure for each candidate, and whether the result was remembered.
nb::tuple tune(const Queue& queue, const Source& source, const BuildOptions& options,
               const AnyKernel& reference, nb::handle range, const nb::tuple& given,
               const nb::list& candidates, const nb::tuple& settings,
               const nb::callable& progress) {
    const Arguments arguments(given);
    algorithms::TuningProblem problem{.source = source,
                                      .kernel = reference.kernel().name(),
                                      .range = range_of(range),
                                      .options = options,
                                      .tolerance = nb::cast<double>(settings[0]),
                                      .size = nb::cast<std::string>(settings[1]),
                                      .again = nb::cast<bool>(settings[2])};
    for (const nb::handle candidate : candidates) {
        problem.candidates.push_back(candidate_of(candidate));
    }
    problem.progress = [&progress](std::size_t done, std::size_t total) {
        if (const nb::gil_scoped_acquire gil; gil) {
            progress(done, total);
        }
    };
    const algorithms::Tuned tuned = without_gil([&] {
        problem.arguments = reference.arguments(arguments.list());
        return algorithms::tune(queue, problem);
    });
    nb::list trials;
    for (const algorithms::Trial& trial : tuned.trials) {
        trials.append(nb::make_tuple(trial.seconds, to_python(trial.failure)));
    }
    const auto best = std::ranges::find(problem.candidates, to_string(tuned.best),
                                        [](const auto& candidate) { return to_string(candidate); });
    return nb::make_tuple(best - problem.candidates.begin(), to_python(tuned.range.global),
                          to_python(tuned.range.local), trials, tuned.remembered);
}

} // namespace

void bind_tuner(nb::module_& module) { module.def("tune", &tune); }

} // namespace kiln::python
