#include "commands.hpp"
#include "console.hpp"
#include "counts.hpp"
#include "files.hpp"
#include "npy.hpp"
#include "run_value.hpp"

#include <kiln/error.hpp>
#include <kiln/program_watcher.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <thread>
#include <utility>

namespace kiln::cli {
namespace {

Range parse_range(const Options& options) {
    if (options.grid) {
        return grid(parse_extent("--grid", *options.grid),
                    parse_extent("--local", options.local.value_or("")), options.shared_memory);
    }
    if (!options.global) {
        throw UsageError("--global is required, or --grid with --block");
    }
    return {.global = parse_extent("--global", *options.global),
            .local = options.local ? parse_extent("--local", *options.local) : Extent(),
            .offset = options.offset ? parse_extent("--offset", *options.offset) : Extent(),
            .shared_memory = options.shared_memory};
}

std::pair<std::string, std::string> split_assignment(const std::string& text, const char* form) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == text.size()) {
        throw UsageError(fmt::format("expected {}, but got '{}'", form, text));
    }
    return {text.substr(0, equals), text.substr(equals + 1)};
}

/// A parameter that has no name goes by its position.
std::string label_of(const Signature& kernel, std::size_t index) {
    const std::string& name = kernel.parameters[index].name;
    return name.empty() ? std::to_string(index + 1) : name;
}

std::string describe(const Signature& kernel, std::size_t index) {
    return fmt::format("parameter '{}' ({}) of kernel '{}'", label_of(kernel, index),
                       kernel.parameters[index].type, kernel.name);
}

std::size_t find_parameter(const Signature& kernel, const std::string& name) {
    std::string names;
    for (std::size_t index = 0; index < kernel.parameters.size(); ++index) {
        if (label_of(kernel, index) == name) {
            return index;
        }
        names += (names.empty() ? "" : ", ") + label_of(kernel, index);
    }
    throw UsageError(fmt::format("kernel '{}' has no parameter '{}'; it has {}", kernel.name, name,
                                 names.empty() ? "none" : names));
}

std::size_t find_buffer(const Signature& kernel, const std::string& name) {
    const std::size_t index = find_parameter(kernel, name);
    if (const ParameterKind kind = kernel.parameters[index].kind;
        kind != ParameterKind::buffer && kind != ParameterKind::image) {
        throw UsageError(describe(kernel, index) +
                         " is no buffer, so it has no result to print or save");
    }
    return index;
}

std::vector<RunValue> read_values(const Queue& queue, const Signature& kernel,
                                  const Options& options) {
    std::vector<std::string> texts(kernel.parameters.size());
    for (const std::string& argument : options.arguments) {
        const auto [name, text] = split_assignment(argument, "NAME=VALUE");
        const std::size_t index = find_parameter(kernel, name);
        if (!std::exchange(texts[index], text).empty()) {
            throw UsageError(describe(kernel, index) + " is given twice");
        }
    }
    std::vector<RunValue> values;
    for (std::size_t index = 0; index < texts.size(); ++index) {
        try {
            if (texts[index].empty()) {
                throw UsageError(
                    fmt::format("it is missing; add {}=VALUE", label_of(kernel, index)));
            }
            values.emplace_back(queue, kernel.parameters[index], texts[index]);
        } catch (const UsageError& error) {
            throw UsageError(describe(kernel, index) + ": " + error.what());
        }
    }
    return values;
}

/// The times are the device's own, and go to stderr so that --print can be piped.
void print_times(const Queue& queue, const Kernel& kernel, const Range& range,
                 std::span<const Argument> arguments, std::size_t runs) {
    std::vector<double> times(runs);
    for (double& time : times) {
        const Event start = queue.record();
        queue.launch(kernel, range, arguments);
        time = elapsed(start, queue.record()).count() * 1e3;
    }
    std::ranges::sort(times);
    fmt::print(stderr, "{}: median {:.4f} ms of {} runs, from {:.4f} to {:.4f}\n", kernel.name(),
               (times[(runs - 1) / 2] + times[runs / 2]) / 2, runs, times.front(), times.back());
}

void run_once(const Queue& queue, const Program& program, const Range& range,
              const Options& options) {
    print_diagnostics(program.report().diagnostics);
    const Kernel kernel = program.kernel(options.kernel);
    const Signature& signature = kernel.signature();

    std::vector<std::size_t> to_print;
    to_print.reserve(options.print.size());
    for (const std::string& name : options.print) {
        to_print.push_back(find_buffer(signature, name));
    }
    std::vector<std::pair<std::size_t, std::string>> to_save;
    for (const std::string& request : options.save) {
        const auto [name, file] = split_assignment(request, "--save NAME=FILE.npy");
        to_save.emplace_back(find_buffer(signature, name), file);
    }

    const std::vector<RunValue> values = read_values(queue, signature, options);
    std::vector<Argument> arguments;
    arguments.reserve(values.size());
    for (const RunValue& value : values) {
        arguments.push_back(value.argument());
    }
    queue.launch(kernel, range, arguments);
    queue.finish();

    for (const std::size_t index : to_print) {
        fmt::print("{}\n", format_array(values[index].download(queue)));
    }
    for (const auto& [index, file] : to_save) {
        write_file(file, encode_npy(values[index].download(queue)));
    }
    if (options.repeat != 0) {
        print_times(queue, kernel, range, arguments, options.repeat);
    }
}

std::atomic<bool> interrupted = false; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

/// The first signal ends the loop in good order, and a second one the process.
void catch_interrupts() {
    struct sigaction action{};
    action.sa_handler = [](int) { interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    ::sigaction(SIGINT, &action, nullptr);
    ::sigaction(SIGTERM, &action, nullptr);
}

void watch(const Device& device, const Range& range, const Options& options) {
    using namespace std::chrono_literals;
    const ProgramWatcher watcher(device, options.files.front(), options.build);
    catch_interrupts();
    for (; !interrupted; std::this_thread::sleep_for(100ms)) {
        try {
            if (!watcher.update()) {
                continue;
            }
        } catch (const CompileError& error) {
            print_error(error);
            continue;
        } catch (const SourceError& error) {
            print_error(error);
            continue;
        }
        // The next edit may mend a kernel that no longer fits the arguments.
        try {
            run_once(device.queue(), watcher.program(), range, options);
        } catch (const UsageError& error) {
            print_error(error);
        } catch (const ArgumentError& error) {
            print_error(error);
        }
        static_cast<void>(std::fflush(stdout));
        // A driver's compiler installs handlers of its own.
        catch_interrupts();
    }
}

} // namespace

int run_kernel(const Runtime& runtime, const Options& options) {
    const Range range = parse_range(options);
    const Device device = runtime.device();
    if (options.watch) {
        watch(device, range, options);
    } else {
        run_once(device.queue(), device.build(options.files.front(), options.build), range,
                 options);
    }
    return exit_done;
}

} // namespace kiln::cli
