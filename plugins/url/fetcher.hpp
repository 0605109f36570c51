#pragma once

#include "url/address.hpp"
#include "url/curl.hpp"

#include <chrono>
#include <cstdint>
#include <memory>

namespace kiln::url {

struct FetchOptions {
    /// For one file, redirects included.
    std::chrono::milliseconds timeout{10'000};
    std::size_t max_size = std::size_t{16} << 20U;
    /// The certificates to trust in place of the system's.
    std::optional<std::string> ca_file{};
};

struct Response {
    enum class Kind : std::uint8_t {
        found,
        missing,
        redirect,
        down,    ///< The server can't be reached, or can't answer for now.
        refused, ///< Anything else, for which a saved copy must not be used.
    };

    Kind kind;
    /// The body, the redirect's target, or the reason.
    std::string text{};
};

/// Makes one request at a time, over connections that it keeps. It follows no redirect itself.
class Fetcher {
public:
    explicit Fetcher(FetchOptions options);

    const FetchOptions& options() const noexcept { return options_; }
    Response get(const Address& address, std::chrono::milliseconds time_left);

private:
    template <class Value> void set(CURLoption option, Value value);
    /// The response that the last reply's headers decide; absent if they say that its body is the
    /// file.
    std::optional<Response> response_from_headers(const Address& address);

    FetchOptions options_;
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_;
};

} // namespace kiln::url
