#include "commands.hpp"
#include "console.hpp"

#include <kiln/error.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kiln::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Outcome {
    bool ok = false;
    BuildReport report{};
    std::optional<std::string> emitted{};
};

Outcome build_one(const Target& target, const std::string& file, const Options& options) {
    try {
        Outcome outcome{.ok = true, .report = target.compile(file, options.build)};
        if (options.emit) {
            outcome.emitted = target.emit(*options.emit, file, options.build);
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

const char* origin_name(Origin origin) { return origin == Origin::compiled ? "compiled" : "cache"; }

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
    json["kernels"] = to_json(outcome.report.kernels);
    json["dependencies"] = outcome.report.dependencies;
    json["diagnostics"] = to_json(outcome.report.diagnostics);
    if (outcome.emitted) {
        json["emitted"] = *outcome.emitted;
    }
    print_json(json, false);
}

void print_as_text(const std::string& file, const Outcome& outcome) {
    print_diagnostics(outcome.report.diagnostics);
    if (outcome.emitted) {
        fmt::print("{}", *outcome.emitted);
    } else if (outcome.ok) {
        fmt::print("{}: {}\n", file,
                   outcome.report.origin == Origin::compiled ? "compiled" : "from the cache");
        for (const Signature& kernel : outcome.report.kernels) {
            std::string parameters;
            for (const Parameter& parameter : kernel.parameters) {
                parameters +=
                    fmt::format("{}{}{}{}", parameters.empty() ? "" : ", ", parameter.type,
                                parameter.name.empty() ? "" : " ", parameter.name);
            }
            fmt::print("  {}({})\n", kernel.name.substr(0, kernel.name.find('(')), parameters);
        }
    }
}

} // namespace

int build_programs(const Runtime& runtime, const Options& options) {
    const Target target =
        options.target ? runtime.target(*options.target) : runtime.device().target();
    int status = exit_done;
    for (const std::string& file : options.files) {
        const Outcome outcome = build_one(target, file, options);
        (options.json ? print_as_json : print_as_text)(file, outcome);
        static_cast<void>(std::fflush(stdout));
        status = outcome.ok ? status : exit_failed;
    }
    return status;
}

} // namespace kiln::cli
