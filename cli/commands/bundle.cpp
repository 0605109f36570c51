#include "cli/commands/commands.hpp"
#include "cli/io/console.hpp"
#include "cli/io/files.hpp"

#include <nlohmann/json.hpp>

namespace kiln::cli {
namespace {

void print_items(const Bundle& bundle, bool as_json) {
    auto json = nlohmann::ordered_json::array();
    std::vector<std::vector<std::string>> rows{{"PROGRAM", "TARGET", "SOURCES", "OPTIONS"}};
    for (const auto& [program, target, options, has_sources] : bundle.items()) {
        json.push_back({{"program", program},
                        {"target", target},
                        {"options", options},
                        {"has_sources", has_sources}});
        rows.push_back({program, target, has_sources ? "yes" : "no", options});
    }
    as_json ? print_json(json) : print_table(rows);
}

/// Every source and header of the bundle. Compiling again is cheap, since the cache has the
/// programs by now.
std::vector<std::string> files_read_for(const BundleRecipe& recipe) {
    std::vector<std::string> read;
    for (const Target& target : recipe.targets) {
        for (const auto& [source, options] : recipe.programs) {
            std::ranges::copy(target.compile(source, options).dependencies,
                              std::back_inserter(read));
        }
    }
    return read;
}

} // namespace

int bundle_programs(const Options& options) {
    if (options.list) {
        print_items(Bundle::read(*options.list), options.json);
        return exit_done;
    }
    if (options.files.empty() || !options.output) {
        throw UsageError("kiln bundle takes FILE... and --output, or --list");
    }
    // The configuration may name the very bundle that is about to be made.
    Config config = load_config(options);
    config.bundles.clear();
    const Runtime runtime(config);

    BundleRecipe recipe{.with_sources = options.with_sources};
    for (const std::string& file : options.files) {
        recipe.programs.push_back({options.source_of(file), options.build});
    }
    for (const std::string& target : options.targets) {
        recipe.targets.push_back(runtime.target(target));
    }
    if (options.device || options.targets.empty()) {
        recipe.targets.push_back(runtime.device().target());
    }
    const Bundle bundle = Bundle::compile(recipe);
    const std::vector<std::string> read = files_read_for(recipe);
    refuse_to_overwrite(options, read);
    write_file(*options.output, bundle.bytes());
    if (options.depfile) {
        write_depfile(*options.depfile, *options.output, read);
    }
    print_items(bundle, options.json);
    return exit_done;
}

} // namespace kiln::cli
