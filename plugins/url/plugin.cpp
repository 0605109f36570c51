#include "url/resolver.hpp"

#include <kiln/plugin/plugin.hpp>

namespace kiln::url {
namespace {

FetchOptions options_of(const plugin::Host& host) {
    FetchOptions options{.ca_file = host.option("ca_file")};
    if (const auto timeout = host.option("timeout_ms")) {
        constexpr long long one_day = 86'400'000;
        options.timeout = std::chrono::milliseconds(std::min(std::stoll(*timeout), one_day));
    }
    if (const auto size = host.option("max_size")) {
        options.max_size = std::stoull(*size);
    }
    if (options.timeout.count() <= 0) {
        plugin::fail(ErrorCode::invalid_config, "'options.url.timeout_ms' must be positive");
    }
    return options;
}

class Plugin final : public plugin::Plugin {
public:
    void declare(plugin::Declaration& declaration) const noexcept override {
        using Kind = plugin::OptionRecord::Kind;
        declaration.set_name("url");
        for (const char* scheme : {"file", "http", "https"}) {
            declaration.offer_resolver(scheme);
        }
        declaration.add_option({.name = "timeout_ms", .kind = Kind::integer});
        declaration.add_option({.name = "max_size", .kind = Kind::size});
        declaration.add_option({.name = "ca_file", .kind = Kind::path});
    }

    plugin::Status create_resolver(plugin::Host& host, std::span<const std::string> roots,
                                   std::unique_ptr<SourceResolver>& resolver) noexcept override {
        return plugin::guard(
            [&] { resolver = std::make_unique<Resolver>(host, roots, options_of(host)); });
    }
};

} // namespace
} // namespace kiln::url

KILN_PLUGIN(kiln::url::Plugin)
