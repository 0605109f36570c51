#include "base/processes/signals.hpp"
#include "cli/commands/commands.hpp"
#include "cli/io/console.hpp"
#include "cli/io/files.hpp"
#include "cli/values/kernel_call.hpp"
#include "cli/values/npy.hpp"
#include "cli/values/struct_json.hpp"

#include <kiln/error.hpp>
#include <kiln/program_watcher.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <thread>
#include <utility>

namespace kiln::cli {
namespace {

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
    const double median = (times[(runs - 1) / 2] + times[runs / 2]) / 2;
    fmt::print(stderr, "{}: median {:.4f} ms of {} runs, from {:.4f} to {:.4f}\n", kernel.name(),
               median, runs, times.front(), times.back());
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
        refuse_to_overwrite(file, program.report().dependencies);
        to_save.emplace_back(find_buffer(signature, name), file);
    }

    ParameterLayouts layouts(queue.device(), options, options.build, signature);
    const std::vector<ArgumentValue> values = read_values(queue, layouts, options);
    const std::vector<Argument> arguments = arguments_of(values);
    queue.launch(kernel, range, arguments);
    queue.finish();

    for (const std::size_t index : to_print) {
        const Array array = values[index].download(queue);
        fmt::print("{}\n", array.record ? format_structs(array) : format_array(array));
    }
    for (const auto& [index, file] : to_save) {
        write_file(file, encode_npy(values[index].download(queue)));
    }
    if (options.repeat != 0) {
        print_times(queue, kernel, range, arguments, options.repeat);
    }
}

void watch(const Device& device, const Range& range, const Options& options) {
    using namespace std::chrono_literals;
    const ProgramWatcher watcher(device, options.source_of(options.files.front()), options.build);
    base::catch_interrupts();
    for (; !base::was_interrupted(); std::this_thread::sleep_for(100ms)) {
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
        } catch (const CheckError& error) {
            print_error(error);
        }
        static_cast<void>(std::fflush(stdout));
        // Again, since a driver's compiler may have installed signal handlers of its own.
        base::catch_interrupts();
    }
}

} // namespace

int run_kernel(const Runtime& runtime, const Options& options) {
    const Range range = parse_range(options);
    const Device device = runtime.device();
    if (options.watch) {
        watch(device, range, options);
    } else {
        run_once(device.queue(),
                 device.build(options.source_of(options.files.front()), options.build), range,
                 options);
    }
    return exit_done;
}

} // namespace kiln::cli
