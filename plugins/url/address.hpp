#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kiln::url {

/// A URL in a normal form, so that it can be compared with a root: a folder that the configuration
/// allows fetching from.
struct Address {
    std::string scheme;
    /// In lower case.
    std::string host;
    std::string port;
    /// Decoded.
    std::string path;
    /// All of it, to give to libcurl.
    std::string whole;

    /// Absent for text that is not a URL, or whose path a server could read in two ways.
    static std::optional<Address> parse(const std::string& text);

    bool is_below(const Address& root) const;
};

/// The URL of a file that an include names, as seen from `folder`.
std::string join(std::string_view folder, std::string_view relative);

/// `text` without a user's name and password, for messages and the cache.
std::string without_credentials(std::string text);

} // namespace kiln::url
