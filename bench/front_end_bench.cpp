// Kiln's OpenCL C front end against clang's. Kiln goes on to write CUDA C++ where clang stops after
// its checks, and clang's time for an empty file, which is its start, is taken off.
#include "bench.hpp"
#include "child_process.hpp"
#include "compiler/emit/cpp/translate.hpp"
#include "compiler/parse/parse.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/preprocess/preprocessor.hpp"
#include "stopwatch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

namespace bench {
namespace {

using FilePath = std::filesystem::path;

/// 50,000 macro expansions, and a table of 100,000 numbers.
std::string generated_program() {
    std::string text = "#define MIX(a, b) ((a) * 31 + ((b) ^ 7))\n"
                       "#define STEP(x, n) x = MIX(x, table[n]);\n"
                       "constant uint table[] = {\n";
    for (std::uint32_t number = 0; number < 100'000; ++number) {
        text += fmt::format("{},{}", number * 2'654'435'761U % 1'000'003,
                            number % 10 == 9 ? "\n" : " ");
    }
    text += "};\n";
    for (int kernel = 0; kernel < 250; ++kernel) {
        text += fmt::format("kernel void k{}(global uint* out) {{\n    uint x = *out;\n", kernel);
        for (int step = 0; step < 100; ++step) {
            text += fmt::format("    STEP(x, {})\n", (kernel * 100) + step);
        }
        text += "    *out = x;\n}\n";
    }
    return text;
}

/// Returns the number of kernels. Throws the first error.
std::size_t translate_text(const std::string& text) {
    const clc::Preprocessed source = clc::preprocess({.main = text});
    const std::unique_ptr<clc::Unit> unit = clc::parse(source.tokens);
    if (source.error || !unit->errors.empty()) {
        throw clc::Error(source.error ? *source.error : unit->errors.front());
    }
    clc::run_passes(*unit);
    return clc::cpp::translate(source.tokens, *unit, {}).kernels.size();
}

/// Absent if clang refuses the file, or is not there.
std::optional<double> clang_milliseconds(const FilePath& file) {
    std::optional<std::string> output;
    const double time = milliseconds_of([&] {
        output =
            output_of({}, {"clang-19", "--target=spir64", "-cl-std=CL1.2", "-fsyntax-only", "-w",
                           "-fno-caret-diagnostics", "-I" + file.parent_path().string(), file});
    });
    return output ? std::optional(time) : std::nullopt;
}

/// What clang takes for the files beyond its start.
std::function<double()> clang_on(const Setup& setup, std::vector<FilePath> files) {
    const FilePath empty = write_text(setup.scratch / "empty.cl", "");
    if (!clang_milliseconds(empty)) {
        throw Skipped("there is no clang-19");
    }
    return [empty, files = std::move(files)] {
        double time = 0;
        for (const FilePath& file : files) {
            const std::optional<double> whole = clang_milliseconds(file);
            require(whole.has_value(), "clang's verdict on " + file.string());
            time += *whole - clang_milliseconds(empty).value_or(0);
        }
        return time;
    };
}

Measurement on_generated(Setup& setup) {
    const std::string text = generated_program();
    const auto kiln = [&] {
        return milliseconds_of([&] { require(translate_text(text) == 250, "the kernels"); });
    };
    return compare("ms", "clang -fsyntax-only", 7, kiln,
                   clang_on(setup, {write_text(setup.scratch / "generated.cl", text)}));
}

/// Kiln's side finds and reads the files too, and here it even lexes each program twice.
Measurement on_corpus(Setup& setup) {
    const FilePath darktable = product_file("corpus/darktable");
    if (!std::filesystem::exists(darktable)) {
        throw Skipped("run scripts/fetch-corpus");
    }
    const auto kernels_in = [&](const FilePath& file) {
        return translate_text(
            setup.runtime.preprocess(file, {.include_roots = {file.parent_path()}}).text);
    };
    std::vector<FilePath> files;
    std::size_t kernels = 0;
    for (const char* const package : {"darktable", "ufo-filters-data"}) {
        for (const FilePath& file :
             std::filesystem::recursive_directory_iterator(darktable.parent_path() / package)) {
            try {
                kernels += file.extension() == ".cl" ? kernels_in(file) : 0;
                files.insert(files.end(), file.extension() == ".cl" ? 1 : 0, file);
            } catch (const std::runtime_error&) {
                continue; // It needs macros or headers that its application supplies.
            }
        }
    }
    const auto kiln = [&] {
        std::size_t found = 0;
        const double time = milliseconds_of([&] {
            for (const FilePath& file : files) {
                found += kernels_in(file);
            }
        });
        require(found == kernels && kernels > 300, "the kernels");
        return time;
    };
    return compare("ms", "clang -fsyntax-only", 3, kiln, clang_on(setup, files));
}

Measurement on_threads(Setup& /*setup*/) {
    const std::string text = generated_program();
    const unsigned count = std::max(std::thread::hardware_concurrency(), 2U);
    std::vector<std::size_t> kernels(count);
    const auto checked = [&](double time) {
        require(std::ranges::count(kernels, 250) == count, "the kernels");
        std::ranges::fill(kernels, 0);
        return time;
    };
    const auto at_once = [&] {
        std::vector<std::jthread> threads;
        threads.reserve(count);
        for (std::size_t& found : kernels) {
            threads.emplace_back([&] { found = translate_text(text); });
        }
    };
    const auto one_by_one = [&] {
        std::ranges::generate(kernels, [&] { return translate_text(text); });
    };
    return compare(
        "ms", fmt::format("{} programs one by one", count), 3,
        [&] { return checked(milliseconds_of(at_once)); },
        [&] { return checked(milliseconds_of(one_by_one)); });
}

} // namespace

std::vector<Benchmark> front_end_benchmarks() {
    return {{"front-end/generated", on_generated},
            {"front-end/corpus", on_corpus},
            {"front-end/threads", on_threads}};
}

} // namespace bench
