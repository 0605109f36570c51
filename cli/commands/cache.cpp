#include "base/files/user_folders.hpp"
#include "cli/commands/commands.hpp"
#include "cli/io/console.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kiln::cli {
namespace {

void print_stats(const CacheStats& stats) {
    nlohmann::ordered_json json;
    json["dir"] = stats.dir.string();
    json["programs"] = stats.programs;
    json["bytes"] = stats.bytes;
    json["max_size"] = stats.max_size;
    print_json(json);
}

} // namespace

int show_cache(const Runtime& runtime, const Options& options) {
    const CacheStats stats = runtime.cache_stats();
    if (options.json) {
        print_stats(stats);
        return exit_done;
    }
    const std::string folder =
        stats.dir.empty() ? fmt::format("none: set {} or KILN_CACHE_DIR", base::cache_variable())
                          : stats.dir.string();
    print_table({{"folder", folder + (runtime.config().cache.enabled ? "" : " (switched off)")},
                 {"programs", std::to_string(stats.programs)},
                 {"size", readable_size(stats.bytes) + " of " + readable_size(stats.max_size)}});
    return exit_done;
}

int clear_cache(const Runtime& runtime, const Options& options) {
    const CacheStats removed = runtime.clear_cache();
    if (options.json) {
        print_stats(removed);
    } else {
        fmt::print("Removed {} program{} ({}).\n", removed.programs,
                   removed.programs == 1 ? "" : "s", readable_size(removed.bytes));
    }
    return exit_done;
}

} // namespace kiln::cli
