#include "url/resolver.hpp"

#include <kiln/plugin/status.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace kiln::url {
namespace {

using Kind = Response::Kind;

constexpr int max_redirects = 10;

/// A saved copy starts with one of these. That a file was missing is saved too: it lets the search
/// go on to the next root.
constexpr char found_mark = '+';
constexpr char missing_mark = '-';

} // namespace

Resolver::Resolver(const plugin::Host& host, std::span<const std::string> roots,
                   FetchOptions options)
    : host_(host), fetcher_(std::move(options)) {
    for (const std::string& root : roots) {
        const std::optional<Address> address = Address::parse(root);
        if (!address || root.find_first_of("?#") != std::string::npos) {
            plugin::fail(ErrorCode::invalid_config,
                         fmt::format("'{}' is not the URL of a folder", without_credentials(root)));
        }
        roots_.push_back(*address);
    }
}

std::string Resolver::join(std::string_view folder, std::string_view relative) const {
    return url::join(folder, relative);
}

std::optional<Address> Resolver::admit(const std::string& url) const {
    std::optional<Address> address = Address::parse(url);
    const auto holds_it = [&](const Address& root) { return address && address->is_below(root); };
    return std::ranges::any_of(roots_, holds_it) ? address : std::nullopt;
}

Response Resolver::follow(Address address) const {
    const Clock::time_point deadline = Clock::now() + fetcher_.options().timeout;
    for (int hops = 0; hops <= max_redirects; ++hops) {
        Response response = fetcher_.get(
            address,
            std::chrono::duration_cast<std::chrono::milliseconds>(deadline - Clock::now()));
        if (response.kind != Kind::redirect) {
            return response;
        }
        const std::optional<Address> next = admit(response.text);
        if (!next || next->scheme == "file") {
            return {Kind::refused,
                    fmt::format("it redirects to {}, which is below no root on the web "
                                "that the configuration names",
                                without_credentials(response.text))};
        }
        address = *next;
    }
    return {Kind::refused, fmt::format("it redirects more than {} times", max_redirects)};
}

Response Resolver::fetch_or_recall(const Address& address, const std::string& location) const {
    if (address.scheme == "file") {
        return follow(address);
    }
    const std::string server = address.host + ':' + address.port;
    const std::optional<std::string> last = host_.recall(location);
    const bool is_taken_as_down =
        outages_.contains(server) && Clock::now() < outages_[server].retry_at;
    if (!is_taken_as_down || !last) {
        const Clock::time_point start = Clock::now();
        Response response = follow(address);
        if (response.kind != Kind::down) {
            outages_.erase(server);
            const std::string copy =
                (response.kind == Kind::found ? found_mark : missing_mark) + response.text;
            if (response.kind != Kind::refused && copy != last) {
                host_.remember(location, copy);
            }
            return response;
        }
        // A build asks for many files, and must not wait out the time limit for each.
        outages_[server].retry_at = Clock::now() + ((Clock::now() - start) * 3);
        outages_[server].reason = response.text;
    }

    Outage& outage = outages_[server];
    if (!last || last->empty()) {
        return {Kind::refused, outage.reason + ", and there is no earlier copy"};
    }
    if (!std::exchange(outage.warned, true)) {
        host_.log(LogLevel::warning,
                  fmt::format("can't fetch {}: {}. Using the last copies of this "
                              "server's files, which may be out of date",
                              location, outage.reason));
    }
    return {last->front() == found_mark ? Kind::found : Kind::missing, last->substr(1)};
}

void Resolver::find(std::string_view name, SourceLookup& lookup) const {
    const plugin::Status status = plugin::guard([&] {
        lookup.location = without_credentials(std::string(name));
        const std::optional<Address> address = admit(std::string(name));
        if (!address) {
            lookup.location += " (not fetched: it is below no root that the configuration names)";
            return;
        }
        const std::lock_guard lock(mutex_);
        Response response = fetch_or_recall(*address, lookup.location);
        if (response.kind == Kind::found) {
            lookup.found(std::move(response.text));
        } else if (response.kind != Kind::missing) {
            lookup.failed(std::move(response.text));
        }
    });
    if (!status.ok()) {
        lookup.failed(status.failure().message);
    }
}

} // namespace kiln::url
