// The two readers of kernel sources.

#include "compiler/emit/cpp/translate.hpp"
#include "compiler/emit/opencl/print.hpp"
#include "compiler/parse/parse.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/passes/work_groups/split.hpp"
#include "compiler/preprocess/predefined.hpp"
#include "compiler/preprocess/preprocessor.hpp"
#include "fuzz/fixtures.hpp"
#include "fuzz/targets.hpp"

#include <backend_kit/signatures.hpp>
#include <source/directives/directives.hpp>

namespace fuzz {
namespace {

/// A form feed starts the header a.h.
void scan_includes(std::string_view input) {
    std::size_t last_end = 0;
    for (const auto& directive : kiln::detail::scan_directives(input, kiln::Language::cuda_cpp)) {
        require(last_end <= directive.begin && directive.begin < directive.end &&
                    directive.end <= input.size(),
                "directives lie in the text, one after the other");
        last_end = directive.end;
    }
    // These would have it read this machine's files or ask for a URL, or make the mock end the
    // process.
    for (const char* part : {"\"/", "</", ":", "crash"}) {
        if (input.find(part) != std::string_view::npos) {
            return;
        }
    }
    static const kiln::Target target = mock_runtime().target("alpha:mock");
    const std::size_t split = std::min(input.find('\f'), input.size());
    const auto files = std::make_shared<kiln::MemoryResolver>();
    files->set("main.cl", std::string(input.substr(0, split)));
    files->set("a.h", std::string(input.substr(split)));
    try {
        const kiln::BuildReport report =
            target.compile("main.cl", {.resolvers = {files}, .self_contained = true});
        require(report.dependencies.at(0) == "main.cl" && report.dependencies.size() <= 2,
                "only the program's files are read");
    } catch (const kiln::Error& error) {
        require(*error.what() != '\0', "an error has a message");
    }
}

std::vector<std::string> include_seeds() {
    return {
        "#include \"a.h\"\n#include <a.h>\n#if __has_include(\"b.h\")\n#include \"b.h\"\n#endif\n"
        "\f#pragma once\n#include \"./x/../a.h\"\n",
        "/* #include \"no\" */ # \\\n include <a.h> // c\nR\"x(\n#include <no>)x\" '\"'\n"
        "#define HAS(x) __has_include(x)\n#define H \"a.h\"\n#include H\n#line 7 \"f\"\n"
        "\f#ifndef A\n#define A\n#include \"a.h\"\n#elif HAS(<a.h>)\n#else\n#endif\n"};
}

void run_front_end(std::string_view input) {
    static const clc::MacroDefinitions macros = clc::predefined_macros();
    static const std::string check = test_file("language/check.h");
    const clc::Preprocessed source =
        clc::preprocess({.main = input, .headers = {{"check.h", check}}, .macros = macros});
    const auto require_place = [&](const clc::Error& error) {
        require(error.location.file < source.tokens.files.size(), "an error names a known file");
    };
    if (source.error) {
        require_place(*source.error);
        return;
    }
    const std::unique_ptr<clc::Unit> unit = clc::parse(source.tokens);
    std::ranges::for_each(unit->errors, require_place);
    for (const clc::Function* const kernel : unit->kernels) {
        require(kiln::kit::signature_of(*kernel, source.tokens).parameters.size() ==
                    kernel->type->parameters.size(),
                "a signature has every parameter");
    }
    try {
        if (unit->errors.empty()) {
            clc::run_passes(*unit);
            require(!clc::opencl::print(source.tokens, *unit).empty(), "it is printed");
            require(clc::cpp::translate(source.tokens, *unit, {}).kernels.size() ==
                        unit->kernels.size(),
                    "every kernel is translated");
            clc::guard_divisions(*unit);
            clc::narrow_ids(*unit);
            clc::split_at_barriers(*unit);
            require(clc::cpp::translate(source.tokens, *unit, {.target = clc::cpp::Target::host})
                            .kernels.size() == unit->kernels.size(),
                    "every kernel is translated for the host");
        }
    } catch (const clc::Error& error) {
        require_place(error);
    }
}

std::vector<std::string> front_end_seeds() {
    std::vector<std::string> seeds;
    for (const char* name :
         {"arguments", "basic", "groups", "images", "language/built_ins", "language/c99",
          "language/groups", "language/barriers", "language/vectors"}) {
        const std::string text = test_file(std::string(name) + ".cl");
        seeds.push_back(text);
        // Each paragraph by itself too, since short inputs run many times faster.
        for (std::size_t at = 0; at != std::string::npos;) {
            const std::size_t next = text.find("\n\n", at + 1);
            seeds.push_back("#include \"check.h\"\n" + text.substr(at, next - at));
            at = next;
        }
    }
    return seeds;
}

} // namespace

std::span<const Target> source_targets() {
    static constexpr std::array targets{Target{"includes", scan_includes, include_seeds},
                                        Target{"front-end", run_front_end, front_end_seeds}};
    return targets;
}

} // namespace fuzz
