// kiln doctor: prints what the plugins find wrong, then compiles and runs a kernel on each device.
#include "cli/commands/commands.hpp"
#include "cli/io/console.hpp"

#include <kiln/kiln.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace kiln::cli {
namespace {

const char* word_for(Grade grade) {
    constexpr std::array words{"ok", "note", "problem"};
    return words.at(static_cast<std::size_t>(grade));
}

const char* fix_for(const Error& error) {
    switch (error.code()) {
    case ErrorCode::unavailable:
    case ErrorCode::invalid_config:
        return "see what is said of its driver and toolkit";
    case ErrorCode::out_of_memory:
        return "end other programs that use the device";
    case ErrorCode::compile_failed:
        return "check 'build' in the configuration; else install its compiler again";
    default:
        return "update its driver; if that doesn't help, report this with 'kiln doctor --json'";
    }
}

Finding try_device(const Device& device) {
    Finding finding{Grade::problem, "device", device.selector(), device.name() + ": "};
    try {
        const Queue queue = device.queue();
        const Buffer<int> values = queue.upload(std::array{1, 2, 3, 4});
        queue.launch(device.build("kiln/doctor.cl").kernel("square"), {.global = values.size()},
                     values);
        if (queue.download(values) == std::vector{1, 4, 9, 16}) {
            finding.grade = Grade::ok;
            finding.detail += "it compiled and ran a kernel";
        } else {
            finding.detail += "a kernel gave a wrong result";
            finding.fix = "update its driver, and don't use the device until this passes";
        }
    } catch (const Error& error) {
        finding.detail += error.what();
        finding.fix = fix_for(error);
    }
    return finding;
}

/// Prints each finding as it comes, so that a driver's crash loses none.
class Checkup {
public:
    explicit Checkup(bool as_json) : as_json_(as_json) {}

    void add(const Finding& finding) {
        problems_ += finding.grade == Grade::problem ? 1 : 0;
        findings_.push_back({{"grade", word_for(finding.grade)},
                             {"topic", finding.topic},
                             {"subject", finding.subject},
                             {"detail", finding.detail},
                             {"fix", finding.fix}});
        if (!as_json_) {
            fmt::print("{:<8} {:<8} {}: {}\n", word_for(finding.grade), finding.topic,
                       finding.subject, finding.detail);
            if (!finding.fix.empty()) {
                fmt::print("{:<17} fix: {}\n", "", finding.fix);
            }
            static_cast<void>(std::fflush(stdout));
        }
    }

    int finish(const Config& config) const {
        if (!as_json_) {
            fmt::print("\nKiln {}: {} problem{}.\n", version(), problems_,
                       problems_ == 1 ? "" : "s");
        } else {
            nlohmann::ordered_json report{
                {"version", version()}, {"ok", problems_ == 0}, {"findings", findings_}};
            for (const Setting& setting : config.settings()) {
                report["config"][setting.key] = nlohmann::ordered_json::parse(setting.json);
            }
            print_json(report);
        }
        return problems_ == 0 ? exit_done : exit_failed;
    }

private:
    bool as_json_;
    nlohmann::ordered_json findings_ = nlohmann::ordered_json::array();
    int problems_ = 0;
};

/// A wrong configuration is one more problem, and the rest is examined without it.
Runtime start_runtime(const Options& options, Checkup& checkup) {
    try {
        return Runtime(load_config(options));
    } catch (const ConfigError& error) {
        checkup.add({Grade::problem, "config", "not used", error.what(),
                     "correct it; 'kiln config' shows the result"});
        return Runtime(Config::defaults());
    }
}

} // namespace

int examine_machine(const Options& options) {
    Checkup checkup(options.json);
    const Runtime runtime = start_runtime(options, checkup);
    for (const Finding& finding : runtime.examine()) {
        checkup.add(finding);
    }
    // A cached kernel would say nothing of the compiler, so a second runtime has no cache. Its
    // warnings are off, since each of them is a finding already.
    Config uncached = runtime.config();
    uncached.cache.enabled = false;
    uncached.log_level = LogLevel::error;
    const Runtime trial(uncached);
    for (const Device& device : trial.devices(options.device ? uncached.device : "")) {
        checkup.add(try_device(device));
    }
    try {
        const Device chosen = trial.device();
        checkup.add({Grade::ok, "device", "default", chosen.selector() + ", " + chosen.name()});
    } catch (const Error& error) {
        checkup.add({Grade::problem, "device", "default", error.what(),
                     uncached.device.empty()
                         ? "install a driver, or g++ to run kernels on the CPU"
                         : "correct 'device' in the configuration, KILN_DEVICE or --device"});
    }
    return checkup.finish(runtime.config());
}

} // namespace kiln::cli
