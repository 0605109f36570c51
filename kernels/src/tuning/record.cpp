#include "tuning/record.hpp"

#include <kiln/runtime.hpp>

#include <nlohmann/json.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <fstream>
#include <random>

namespace kiln::algorithms::detail {
namespace {

using Json = nlohmann::ordered_json;

constexpr int tuning_format = 1;

std::string size_text(const TuningProblem& problem) {
    std::string text = extent_text(problem.range.global);
    for (const Argument& argument : problem.arguments) {
        const TypeKind kind = argument.type().kind;
        text += ';';
        if (const Image image = argument.image()) {
            text += extent_text({image.width(), image.height(), image.depth()});
        } else if (const Buffer<std::byte> buffer = argument.buffer_bytes(); !buffer.empty()) {
            text += std::to_string(buffer.size()) + " bytes";
        } else if (kind >= TypeKind::boolean && kind <= TypeKind::uint64) {
            // In digits of base 256, lowest first, so that an integer's type doesn't matter.
            std::span<const std::byte> bytes = argument.value_bytes();
            while (bytes.size() > 1 && bytes.back() == std::byte{0}) {
                bytes = bytes.first(bytes.size() - 1);
            }
            for (const std::byte byte : bytes) {
                text += std::to_string(std::to_integer<int>(byte)) + '.';
            }
        }
    }
    return text;
}

std::string options_text(const BuildOptions& options) {
    std::string text = options.defines.empty() ? "" : to_string(Candidate{options.defines});
    for (const std::string& name : options.undefines) {
        text += " -U" + name;
    }
    text += options.fast_math.value_or(false) ? " --fast-math" : "";
    text += options.debug.value_or(false) ? " -g" : "";
    for (const auto& [backend, raw] : options.raw_options) {
        for (const std::string& option : raw) {
            text.append(" --raw=").append(backend).append("=").append(option);
        }
    }
    return text;
}

/// A name or a macro need not be valid UTF-8.
std::string json_text(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

} // namespace

TuningRecord::TuningRecord(const Device& device, const TuningProblem& problem,
                           std::string source_digest)
    : device_(device), problem_(problem), source_digest_(std::move(source_digest)) {
    const Runtime runtime = device.runtime();
    const Config& config = runtime.config();
    subject_ = {device.backend(),
                device.name(),
                std::filesystem::path(problem.source.parts().front().name).filename().string(),
                problem.kernel,
                problem.size.empty() ? size_text(problem) : problem.size,
                options_text(problem.options),
                problem.options.self_contained ? "" : options_text(config.build)};
    if (config.cache.enabled && !config.cache.dir.empty()) {
        const std::string key = json_text(subject_);
        file_ = config.cache.dir / "tuning" /
                (std::to_string(XXH3_64bits(key.data(), key.size())) + ".json");
    }
}

std::optional<std::vector<Trial>> TuningRecord::load() const try {
    std::ifstream stream(file_);
    if (!stream) {
        return std::nullopt;
    }
    const Json json = Json::parse(stream);
    const Json& stored = json.at("trials");
    if (json.at("format") != tuning_format ||
        json_text(json.at("subject")) != json_text(subject_) ||
        json.at("source_digest") != source_digest_ || json.at("tolerance") != problem_.tolerance ||
        stored.size() != problem_.candidates.size()) {
        return std::nullopt;
    }
    std::vector<Trial> trials;
    for (const Candidate& candidate : problem_.candidates) {
        const Json& trial = stored.at(trials.size());
        if (json_text(trial.at("candidate")) != json_text(to_string(candidate))) {
            return std::nullopt;
        }
        trials.push_back({candidate, trial.at("seconds"), trial.at("failure")});
    }
    return trials.front().failure.empty() ? std::optional(trials) : std::nullopt;
} catch (const std::exception&) {
    return std::nullopt;
}

void TuningRecord::store(const std::vector<Trial>& trials) const {
    if (file_.empty()) {
        return;
    }
    Json json{{"format", tuning_format},
              {"subject", subject_},
              {"source_digest", source_digest_},
              {"tolerance", problem_.tolerance}};
    for (const Trial& trial : trials) {
        json["trials"].push_back({{"candidate", to_string(trial.candidate)},
                                  {"seconds", trial.seconds},
                                  {"failure", trial.failure}});
    }
    std::error_code error;
    std::filesystem::create_directories(file_.parent_path(), error);
    const std::filesystem::path temporary =
        file_.string() + '.' + std::to_string(std::random_device()());
    std::ofstream stream(temporary);
    stream << json_text(json, 2) << '\n';
    stream.close();
    if (stream) {
        std::filesystem::rename(temporary, file_, error);
    }
    if (!stream || error) {
        std::filesystem::remove(temporary, error);
        device_.runtime().log(LogLevel::warning, "can't write " + file_.string() +
                                                     ", so the tuning is not remembered");
    }
}

} // namespace kiln::algorithms::detail
