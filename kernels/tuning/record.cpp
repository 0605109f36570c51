#include "tuning/record.hpp"

#include <kiln/detail/build_flags.hpp>
#include <kiln/detail/write_file.hpp>
#include <kiln/runtime.hpp>

#include <nlohmann/json.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <fstream>

namespace kiln::algorithms::detail {
namespace {

using Json = nlohmann::ordered_json;

constexpr int tuning_format = 1;

/// Its type doesn't matter.
std::string integer_text(const Argument& argument) {
    const std::span<const std::byte> bytes = argument.value_bytes();
    const TypeKind kind = argument.type().kind;
    const bool is_negative =
        kind == integer_kind(bytes.size(), /*is_signed=*/true) && bytes.back() >= std::byte{0x80};
    std::uint64_t bits = is_negative ? ~std::uint64_t{0} : 0;
    std::memcpy(&bits, bytes.data(), bytes.size());
    return is_negative ? '-' + std::to_string(-bits) : std::to_string(bits);
}

std::string size_text(const TuningProblem& problem) {
    const Range& range = problem.range;
    std::string text = extent_text(range.global);
    text += range.offset.dimensions() != 0 ? " from " + extent_text(range.offset) : "";
    text += range.shared_memory != 0 ? " sharing " + std::to_string(range.shared_memory) : "";
    for (const Argument& argument : problem.arguments) {
        const TypeKind kind = argument.type().kind;
        text += "; ";
        if (const Image image = argument.image()) {
            text += extent_text({image.width(), image.height(), image.depth()});
        } else if (const Buffer<std::byte> buffer = argument.buffer_bytes(); !buffer.empty()) {
            text += std::to_string(buffer.size()) + " bytes";
        } else if (argument.local_count() != 0) {
            text += std::to_string(argument.local_count()) + " local";
        } else if (kind >= TypeKind::boolean && kind <= TypeKind::uint64 &&
                   argument.type().width == 1 && !argument.value_bytes().empty()) {
            text += integer_text(argument);
        }
    }
    return text;
}

std::string options_text(const BuildOptions& options) {
    std::string text = options.defines.empty() ? "" : to_string(Candidate{options.defines});
    for (const std::string& name : options.undefines) {
        text += " -U" + name;
    }
    for (const std::string& instance : options.instantiate) {
        text += " --instantiate " + instance;
    }
    for (const kiln::detail::BuildFlag& flag : kiln::detail::build_flags) {
        if (flag.changes_speed && flag.is_on(options)) {
            text.append(" ").append(flag.label());
        }
    }
    if (const std::string standard = kiln::detail::standard_label(options); !standard.empty()) {
        text += ' ' + standard;
    }
    for (const auto& [backend, raw] : options.raw_options) {
        for (const std::string& option : raw) {
            text.append(" --raw=").append(backend).append("=").append(option);
        }
    }
    return text;
}

/// A name or a macro need not be valid UTF-8.
std::string json_text(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

std::string hash_text(const std::string& text) {
    return std::to_string(XXH3_64bits(text.data(), text.size()));
}

} // namespace

TuningRecord::TuningRecord(const Device& device, const TuningProblem& problem,
                           const std::string& source_digest)
    : device_(device), problem_(problem) {
    const Runtime runtime = device.runtime();
    const Config& config = runtime.config();
    std::string candidates;
    for (const Candidate& candidate : problem.candidates) {
        candidates += to_string(candidate) + '\n';
    }
    subject_ = json_text(
        {{"backend", device.backend()},
         {"device", device.name()},
         {"source_digest", source_digest},
         {"kernel", problem.kernel},
         {"size", problem.size.empty() ? size_text(problem) : problem.size},
         {"local", extent_text(problem.range.local)},
         {"options", options_text(problem.options)},
         {"configured_options", problem.options.self_contained ? "" : options_text(config.build)},
         {"candidates", hash_text(candidates)}});
    if (config.cache.enabled && !config.cache.dir.empty()) {
        file_ = config.cache.dir / "tuning" / (hash_text(subject_) + ".json");
    }
}

std::optional<TuningResult> TuningRecord::load() const try {
    std::ifstream stream(file_);
    if (!stream) {
        return std::nullopt;
    }
    const Json json = Json::parse(stream);
    const Json& stored = json.at("trials");
    if (json.at("format") != tuning_format || json_text(json.at("subject")) != subject_ ||
        json.at("tolerance") != problem_.tolerance || stored.size() != problem_.candidates.size()) {
        return std::nullopt;
    }
    TuningResult result{{}, json.at("best_source_digest")};
    for (const Candidate& candidate : problem_.candidates) {
        const Json& trial = stored.at(result.trials.size());
        if (json_text(trial.at("candidate")) != json_text(to_string(candidate))) {
            return std::nullopt;
        }
        result.trials.push_back({candidate, trial.at("seconds"), trial.at("failure")});
    }
    const bool is_usable =
        result.trials.front().failure.empty() && std::ranges::none_of(result.trials, lacks_time);
    return is_usable ? std::optional(result) : std::nullopt;
} catch (const std::exception&) {
    return std::nullopt;
}

void TuningRecord::store(const TuningResult& result) const {
    if (file_.empty()) {
        return;
    }
    Json json{{"format", tuning_format},         {"program", problem_.source.parts().front().name},
              {"driver", device_.info().driver}, {"subject", Json::parse(subject_)},
              {"tolerance", problem_.tolerance}, {"best_source_digest", result.best_source_digest}};
    for (const Trial& trial : result.trials) {
        json["trials"].push_back({{"candidate", to_string(trial.candidate)},
                                  {"seconds", trial.seconds},
                                  {"failure", trial.failure}});
    }
    try {
        std::filesystem::create_directories(file_.parent_path());
        kiln::detail::write_file(file_, json_text(json, 2) + '\n');
    } catch (const std::system_error&) {
        device_.runtime().log(LogLevel::warning, "can't write " + file_.string() +
                                                     ", so the tuning is not remembered");
    }
}

} // namespace kiln::algorithms::detail
