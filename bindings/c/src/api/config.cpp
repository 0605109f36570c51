#include <kiln/c/config.h>

#include "boundary/callback.hpp"
#include "boundary/objects.hpp"
#include "boundary/parameters.hpp"

namespace kiln::c {

static_assert(static_cast<int>(LogLevel::debug) == KILN_LOG_DEBUG);

static const kiln_setting* describe(Description& description, const Setting& setting) {
    auto& made = description.make<kiln_setting>();
    made.key = description.text(setting.key);
    made.json = description.text(setting.json);
    made.origin = description.text(setting.origin);
    return &made;
}

static Checks checks_of(kiln_checks checks) {
    if (checks == KILN_CHECK_ALL) {
        return Checks::all();
    }
    if (checks < 0 || checks >= 2 * KILN_CHECK_QUEUES) {
        reject("checks", "is " + std::to_string(checks) + ", which is no set of checks");
    }
    return {.bounds = (checks & KILN_CHECK_BOUNDS) != 0,
            .uninitialized = (checks & KILN_CHECK_UNINITIALIZED) != 0,
            .races = (checks & KILN_CHECK_RACES) != 0,
            .barriers = (checks & KILN_CHECK_BARRIERS) != 0,
            .arithmetic = (checks & KILN_CHECK_ARITHMETIC) != 0,
            .queues = (checks & KILN_CHECK_QUEUES) != 0};
}

} // namespace kiln::c

using namespace kiln::c;

kiln_status kiln_config_create(kiln_config* config) {
    return guarded(__func__, [&] {
        output(config, "config");
        *config = make<kiln_config>(kiln::Config());
    });
}

kiln_status kiln_config_load(const char* file, kiln_config* config) {
    return guarded(__func__, [&] {
        output(config, "config");
        *config = make<kiln_config>(kiln::Config::load(path_of(file, "file")));
    });
}

kiln_status kiln_config_parse(const char* json, const char* folder, kiln_config* config) {
    return guarded(__func__, [&] {
        output(config, "config");
        const auto base =
            folder != nullptr ? path_of(folder, "folder") : std::filesystem::current_path();
        *config = make<kiln_config>(kiln::Config::parse(text_of(json, "json"), base));
    });
}

kiln_status kiln_config_defaults(kiln_config* config) {
    return guarded(__func__, [&] {
        output(config, "config");
        *config = make<kiln_config>(kiln::Config::defaults());
    });
}

kiln_status kiln_config_set_device(kiln_config config, const char* selector) {
    return guarded(__func__, [&] {
        use(config, "config")->with([&](kiln::Config& it) {
            it.device = text_of(selector, "selector");
        });
    });
}

kiln_status kiln_config_add_search_path(kiln_config config, const char* path) {
    return guarded(__func__, [&] {
        use(config, "config")->with([&](kiln::Config& it) {
            it.search_paths.push_back(path_of(path, "path"));
        });
    });
}

kiln_status kiln_config_add_include_root(kiln_config config, const char* path) {
    return guarded(__func__, [&] {
        use(config, "config")->with([&](kiln::Config& it) {
            it.include_roots.push_back(path_of(path, "path"));
        });
    });
}

kiln_status kiln_config_set_checks(kiln_config config, kiln_checks checks) {
    return guarded(__func__, [&] {
        use(config, "config")->with([&](kiln::Config& it) { it.check = checks_of(checks); });
    });
}

kiln_status kiln_config_set_log(kiln_config config, kiln_log_level level,
                                kiln_log_callback callback, void* user_data,
                                kiln_destroy_callback destroy) {
    return guarded(__func__, [&] {
        const std::shared_ptr<void> data = own_user_data(user_data, destroy);
        kiln::LogCallback log;
        if (callback != nullptr) {
            log = [callback, data](kiln::LogLevel its_level, std::string_view message) {
                callback(data.get(), static_cast<kiln_log_level>(its_level),
                         std::string(message).c_str());
            };
        }
        // A swap, so that the old callback's data is destroyed outside the lock.
        use(config, "config")->with([&](kiln::Config& it) {
            it.log_level = choice_of(level, kiln::LogLevel::debug, "level");
            it.log.swap(log);
        });
    });
}

kiln_status kiln_config_list_settings(kiln_config config, const kiln_settings** settings) {
    return guarded(__func__, [&] {
        output(settings, "settings");
        *settings = make_owned([&](Description& description) -> auto& {
            auto& made = description.make<kiln_settings>();
            description.list(use(config, "config")->copy().settings(), made.items, made.count);
            return made;
        });
    });
}
