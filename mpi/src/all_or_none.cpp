// Sends an exception from one rank to the others, with its class and its diagnostics.
#include "all_or_none.hpp"

#include "communicator.hpp"
#include "errors.hpp"

#include <kiln/error.hpp>

#include <nlohmann/json.hpp>

#include <climits>

namespace kiln::mpi::detail {
namespace {

using Json = nlohmann::json;

template <class Class> bool is_a(const std::exception& error) {
    if constexpr (std::is_same_v<Class, std::exception>) {
        return true;
    } else {
        return dynamic_cast<const Class*>(&error) != nullptr;
    }
}

template <class Class> void throw_as(const Json& json) {
    throw Class(json.at("code"), json.at("message"), json.at("backend"), json.at("native_code"));
}

void throw_as_compile_error(const Json& json) {
    CompileError::Details details{.log = json.at("log"), .dependencies = json.at("dependencies")};
    for (const Json& one : json.at("diagnostics")) {
        Diagnostic& diagnostic = details.diagnostics.emplace_back(Diagnostic{.severity = one.at(0),
                                                                             .file = one.at(1),
                                                                             .line = one.at(2),
                                                                             .column = one.at(3),
                                                                             .message = one.at(4)});
        diagnostic.source_line = one.at(5);
        for (const Json& site : one.at(6)) {
            diagnostic.include_chain.push_back({site.at(0), site.at(1)});
        }
    }
    throw CompileError(json.at("message"), json.at("backend"), json.at("native_code"),
                       std::move(details));
}

struct ErrorClass {
    bool (*matches)(const std::exception&);
    void (*rethrow)(const Json&);
};

/// An error travels with the index of its first match here.
constexpr auto error_classes =
    std::to_array<ErrorClass>({{is_a<CompileError>, throw_as_compile_error},
                               {is_a<SourceError>, throw_as<SourceError>},
                               {is_a<ArgumentError>, throw_as<ArgumentError>},
                               {is_a<ConfigError>, throw_as<ConfigError>},
                               {is_a<PluginError>, throw_as<PluginError>},
                               {is_a<std::exception>, throw_as<DeviceError>}});

/// Serialises an error as CBOR, which unlike JSON text accepts strings that aren't UTF-8.
std::string encode_error(const std::exception& error, int rank) {
    const Error unknown(ErrorCode::driver_failure, "");
    const Error& own = is_a<Error>(error) ? dynamic_cast<const Error&>(error) : unknown;
    const auto found = std::ranges::find_if(
        error_classes, [&](const ErrorClass& one) { return one.matches(error); });
    Json json{{"class", found - error_classes.begin()},
              {"code", own.code()},
              {"backend", own.backend()},
              {"native_code", own.native_code()},
              {"message", "on rank " + std::to_string(rank) + ": " + error.what()}};
    if (const auto* const failed = dynamic_cast<const CompileError*>(&error)) {
        json["log"] = failed->log();
        json["dependencies"] = failed->dependencies();
        for (const Diagnostic& one : failed->diagnostics()) {
            Json chain = Json::array();
            for (const IncludeSite& site : one.include_chain) {
                chain.push_back(Json::array({site.file, site.line}));
            }
            json["diagnostics"].push_back({one.severity, one.file, one.line, one.column,
                                           one.message, one.source_line, chain});
        }
    }
    std::string bytes;
    Json::to_cbor(json, bytes);
    return bytes;
}

} // namespace

void all_or_none(MPI_Comm communicator, const std::function<void()>& work) {
    const int rank = rank_in(communicator);
    std::string error;
    try {
        work();
    } catch (const std::exception& caught) {
        error = encode_error(caught, rank);
    }
    int failed = error.empty() ? INT_MAX : rank;
    check(MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_MIN, communicator), "MPI_Allreduce");
    if (failed != INT_MAX) {
        const Json json = Json::from_cbor(broadcast(communicator, std::move(error), failed));
        error_classes.at(json.at("class")).rethrow(json);
    }
}

} // namespace kiln::mpi::detail
