// Runs piglit's OpenCL program tests through Kiln's API. For each test it prints a line with pass,
// fail or skip, the file, the test and the reason, between tabs.
// After "reprinted:", a selector's device gets what Kiln's front end prints for each program.

#include "base/text/words.hpp"
#include "piglit/execution.hpp"

#include <algorithm>
#include <iostream>

namespace {

struct Verdict {
    std::string word = "pass";
    std::string reason{};
};

template <class Work> Verdict verdict_of(const Work& work) {
    try {
        work();
        return {};
    } catch (const piglit::Skipped& reason) {
        return {"skip", reason.what()};
    } catch (const kiln::CompileError& error) {
        const auto first = std::ranges::find(error.diagnostics(), kiln::Severity::error,
                                             &kiln::Diagnostic::severity);
        return {"fail", "line " + std::to_string(first->line) + ": " + first->message};
    } catch (const std::exception& error) {
        return {"fail", error.what()};
    }
}

/// Returns whether nothing failed.
bool run_file(const kiln::Device& device, const std::string& file, piglit::Route route) {
    piglit::Description description;
    kiln::Program program;
    const Verdict built = verdict_of([&] {
        description = piglit::read_description(file);
        program = piglit::build(device, file, description, route);
    });
    bool all_right = true;
    const auto report = [&](const std::string& name, Verdict verdict) {
        std::ranges::replace(verdict.reason, '\n', ' ');
        // In one piece, since several runs may share the output.
        std::cout << verdict.word + '\t' + file + '\t' + name + '\t' + verdict.reason + '\n'
                  << std::flush;
        all_right = all_right && verdict.word != "fail";
    };
    if (description.tests.empty()) {
        report("the build", built);
    }
    for (const piglit::Test& test : description.tests) {
        report(std::to_string(&test - description.tests.data() + 1) + ' ' + test.setting("name"),
               program ? verdict_of([&] { piglit::execute(device, program, test); }) : built);
    }
    return all_right;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc < 3) {
        throw std::invalid_argument("usage: kiln-piglit SELECTOR FILE...");
    }
    kiln::Config config;
    config.cache.enabled = false;
    std::string_view selector = argv[1];
    const piglit::Route route = base::take_prefix(selector, "reprinted:") ? piglit::Route::reprinted
                                                                          : piglit::Route::direct;
    const kiln::Device device = kiln::Runtime(config).device(selector);
    int status = 0;
    for (int index = 2; index < argc; ++index) {
        status = run_file(device, argv[index], route) ? status : 1;
    }
    return status;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
