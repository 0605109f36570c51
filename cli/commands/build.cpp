// kiln build: compiles several files at once, and reports on each in the order given.
#include "base/text/words.hpp"
#include "cli/commands/commands.hpp"
#include "cli/io/console.hpp"
#include "cli/io/progress_bar.hpp"

#include <kiln/error.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <deque>

namespace kiln::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Outcome {
    bool ok = false;
    BuildReport report{};
    std::optional<std::string> emitted{};
};

/// Starts one file's build. With bundles configured it goes through the device, which takes
/// programs from them and may have no compiler. Otherwise it only compiles, for a Target.
class Builder {
public:
    Builder(const Runtime& runtime, const Options& options) : options_(options) {
        if (options.target || options.emit || runtime.config().bundles.empty()) {
            target_ = options.target ? runtime.target(*options.target) : runtime.device().target();
        } else {
            device_ = runtime.device();
        }
    }

    std::future<BuildReport> start(const std::string& file) const {
        if (device_) {
            return std::async(
                std::launch::async,
                [build = device_.build_async(options_.source_of(file), options_.build)]() mutable {
                    return build.get().report();
                });
        }
        if (options_.files.size() > 1) {
            return target_.compile_async(options_.source_of(file), options_.build);
        }
        return std::async(std::launch::deferred, [this, file] {
            return target_.compile(options_.source_of(file), options_.build);
        });
    }

    const Target& target() const { return target_; }

private:
    const Options& options_;
    Target target_;
    Device device_;
};

/// Waits for a build. An error in that file is an outcome; a wrong call or configuration, which
/// would fail every file, is thrown.
Outcome outcome_of(std::future<BuildReport> build, const Target& target, const std::string& file,
                   const Options& options) {
    try {
        Outcome outcome{.ok = true, .report = build.get()};
        if (options.emit) {
            outcome.emitted = target.emit(*options.emit, options.source_of(file), options.build);
        }
        return outcome;
    } catch (const CompileError& error) {
        return {
            .report = {.dependencies = error.dependencies(), .diagnostics = error.diagnostics()}};
    } catch (const ConfigError&) {
        throw;
    } catch (const ArgumentError&) {
        throw;
    } catch (const Error& error) {
        return {.report = {.diagnostics = {{.file = file, .message = error.what()}}}};
    }
}

const char* origin_name(Origin origin) {
    return std::array{"compiled", "cache", "bundle"}.at(static_cast<std::size_t>(origin));
}

/// Such as "from the cache". For CUDA C++, whose text decides the compiler, it names that too.
std::string origin_text(const std::string& file, const BuildReport& report) {
    const std::string& source = report.dependencies.empty() ? file : report.dependencies.front();
    const bool names_compiler =
        !report.compiler.empty() && base::lower_case(source).ends_with(".cu");
    if (report.origin == Origin::compiled) {
        return names_compiler ? "compiled with " + report.compiler : "compiled";
    }
    return fmt::format("from the {}{}", origin_name(report.origin),
                       names_compiler ? ", made by " + report.compiler : "");
}

Json to_json(const Signature& kernel) {
    Json json;
    json["name"] = kernel.name;
    json["parameters"] = Json::array();
    for (const Parameter& parameter : kernel.parameters) {
        Json& own = json["parameters"].emplace_back();
        own["name"] = parameter.name;
        own["type"] = parameter.type;
        if (!parameter.checked()) {
            own["checked"] = false;
        }
    }
    return json;
}

Json to_json(const Diagnostic& diagnostic) {
    Json json;
    json["severity"] = to_string(diagnostic.severity);
    json["file"] = diagnostic.file;
    json["line"] = diagnostic.line;
    json["column"] = diagnostic.column;
    json["message"] = diagnostic.message;
    json["include_chain"] = Json::array();
    for (const IncludeSite& site : diagnostic.include_chain) {
        Json& own = json["include_chain"].emplace_back();
        own["file"] = site.file;
        own["line"] = site.line;
    }
    return json;
}

template <class Item> Json to_json(const std::vector<Item>& items) {
    Json list = Json::array();
    for (const Item& item : items) {
        list.push_back(to_json(item));
    }
    return list;
}

void print_as_json(const std::string& file, const Outcome& outcome) {
    Json json;
    json["file"] = file;
    json["ok"] = outcome.ok;
    json["origin"] = origin_name(outcome.report.origin);
    json["compiler"] = outcome.report.compiler;
    json["kernels"] = to_json(outcome.report.kernels);
    json["dependencies"] = outcome.report.dependencies;
    json["diagnostics"] = to_json(outcome.report.diagnostics);
    if (outcome.emitted) {
        json["emitted"] = *outcome.emitted;
    }
    print_json_line(json);
}

/// An overload's name ends with its parameters. A template's arguments may have parentheses too.
std::string_view without_parameters(std::string_view name) {
    std::size_t end = name.size();
    for (int depth = 0; name.ends_with(')') && end > 0 && (depth > 0 || end == name.size());) {
        --end;
        depth += static_cast<int>(name[end] == ')') - static_cast<int>(name[end] == '(');
    }
    return name.substr(0, end);
}

void print_as_text(const std::string& file, const Outcome& outcome) {
    print_diagnostics(outcome.report.diagnostics);
    if (outcome.emitted) {
        fmt::print("{}", *outcome.emitted);
    } else if (outcome.ok) {
        fmt::print("{}: {}\n", file, origin_text(file, outcome.report));
        for (const Signature& kernel : outcome.report.kernels) {
            std::string parameters;
            for (const Parameter& parameter : kernel.parameters) {
                parameters +=
                    fmt::format("{}{}{}{}", parameters.empty() ? "" : ", ", parameter.type,
                                parameter.name.empty() ? "" : " ", parameter.name);
            }
            fmt::print("  {}({})\n", without_parameters(kernel.name), parameters);
        }
    }
}

/// Starts the builds of several files some way ahead of the one that is printed next.
class Builds {
public:
    Builds(const Builder& builder, const std::vector<std::string>& files)
        : builder_(builder), files_(files) {}

    std::future<BuildReport> next(ProgressBar& bar) {
        using namespace std::chrono_literals;
        // Each is a thread, so a long list isn't started all at once.
        constexpr std::size_t ahead = 256;
        for (; started_ < files_.size() && running_.size() < ahead; ++started_) {
            running_.push_back(builder_.start(files_[started_]));
        }
        const auto is_running = [](const auto& build) {
            return build.wait_for(0s) == std::future_status::timeout;
        };
        for (; is_running(running_.front()); running_.front().wait_for(50ms)) {
            const auto unfinished =
                static_cast<std::size_t>(std::ranges::count_if(running_, is_running));
            bar.show(started_ - unfinished, files_.size());
        }
        bar.clear();
        std::future<BuildReport> build = std::move(running_.front());
        running_.pop_front();
        return build;
    }

private:
    const Builder& builder_;
    const std::vector<std::string>& files_;
    std::deque<std::future<BuildReport>> running_;
    std::size_t started_ = 0;
};

} // namespace

int build_programs(const Runtime& runtime, const Options& options) {
    const Builder builder(runtime, options);
    Builds builds(builder, options.files);
    ProgressBar bar("building");
    int status = exit_done;
    for (const std::string& file : options.files) {
        const Outcome outcome = outcome_of(builds.next(bar), builder.target(), file, options);
        (options.json ? print_as_json : print_as_text)(file, outcome);
        static_cast<void>(std::fflush(stdout));
        status = outcome.ok ? status : exit_failed;
    }
    return status;
}

} // namespace kiln::cli
