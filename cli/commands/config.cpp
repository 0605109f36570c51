#include "cli/commands/commands.hpp"
#include "cli/io/console.hpp"

#include <nlohmann/json.hpp>

namespace kiln::cli {

int show_config(const Runtime& runtime, const Options& options) {
    auto json = nlohmann::ordered_json::object();
    std::vector<std::vector<std::string>> rows{{"KEY", "VALUE", "FROM"}};
    for (Setting& setting : runtime.config().settings()) {
        if (setting.key == "device" && options.device) {
            setting.origin = "--device";
        }
        json[setting.key]["value"] = nlohmann::ordered_json::parse(setting.json);
        json[setting.key]["origin"] = setting.origin;
        rows.push_back({setting.key, setting.json, setting.origin});
    }
    if (options.json) {
        print_json(json);
    } else {
        print_table(rows);
    }
    return exit_done;
}

} // namespace kiln::cli
