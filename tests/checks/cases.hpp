// Reads and runs the cases of tests/kernels/checks, which cases.h describes.
#pragma once

#include "base/text/words.hpp"
#include "support/devices.hpp"

namespace test {

struct CheckCase {
    std::string kernel{};
    std::size_t line = 0;
    /// Only for a race.
    std::size_t other_line = 0;
    /// Of the finding's text. The second, if there is one, ends it or lists the first work-item.
    std::vector<std::string> parts{};
    /// Empty if Oclgrind has the same verdicts.
    std::string oclgrind{};
};

inline std::string case_file(const std::string& topic) { return "checks/" + topic + ".cl"; }

/// A comment in a helper function belongs to the case that follows it.
inline std::vector<CheckCase> cases_of(const std::string& topic) {
    kiln::SourceLookup file;
    kiln::EmbeddedFiles::resolver()->find(case_file(topic), file);
    std::vector<CheckCase> cases(1);
    std::size_t number = 0;
    for (const std::string_view line : base::split(file.text, '\n')) {
        const auto comment = [&](std::string_view start) {
            const std::size_t at = line.find(start);
            const std::string_view rest = at == base::npos ? "" : line.substr(at + start.size());
            return rest.substr(0, rest.find(" // "));
        };
        CheckCase& own = cases.back();
        ++number;
        if (line.starts_with("CASE(")) {
            own.kernel = base::leading_word(comment("CASE("));
        }
        for (const std::string_view part : base::split(comment("// finds: "), '|')) {
            own.line = number;
            own.parts.emplace_back(base::trim(part));
        }
        own.other_line = line.ends_with("// and") ? number : own.other_line;
        own.oclgrind += comment("// oclgrind: ");
        if (!own.kernel.empty() && line.ends_with('}') && !line.starts_with(' ')) {
            cases.emplace_back();
        }
    }
    cases.pop_back();
    return cases;
}

inline kiln::BuildOptions case_options(const std::string& topic, bool is_faulty) {
    kiln::BuildOptions options{.standard = topic == "modern" ? "CL3.0" : ""};
    if (is_faulty) {
        options.defines["FAULTY"] = 1;
    }
    return options;
}

/// Returns `out`.
inline std::vector<int> run_case(const kiln::Device& device, const kiln::Program& program,
                                 const std::string& kernel) {
    const kiln::Queue queue = device.queue();
    const kiln::Buffer<int> out = queue.upload(std::vector<int>(128));
    queue.launch(program.kernel(kernel), {.global = 128, .local = 64}, out,
                 queue.upload(counting<int>(100)), queue.allocate<int>(128), kiln::local<int>(64),
                 nullptr, 100);
    return queue.download(out);
}

} // namespace test
