#include "url/address.hpp"

#include "base/text/words.hpp"
#include "url/curl.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>

namespace kiln::url {
namespace {

using Parsed = std::unique_ptr<CURLU, decltype(&curl_url_cleanup)>;
using CurlText = std::unique_ptr<char, decltype(&curl_free)>;

std::optional<std::string> part_of(const Parsed& url, CURLUPart part, unsigned flags) {
    char* text = nullptr;
    const CURLUcode result = curl().url_get(url.get(), part, &text, flags);
    const CurlText owner(text, curl().free);
    return result == CURLUE_OK ? std::optional<std::string>(text) : std::nullopt;
}

/// Whether a server might read the decoded `path` as leading out of its folder. libcurl has removed
/// each plain "..", so any that is left was hidden by an escape.
bool is_ambiguous(const std::string& path) {
    return path.find('\\') != std::string::npos ||
           std::ranges::any_of(base::split(path, '/'), [](std::string_view part) {
               return part == ".." || part.starts_with("..;");
           });
}

} // namespace

std::optional<Address> Address::parse(const std::string& text) {
    std::string spaceless = text;
    base::replace_all(spaceless, " ", "%20");
    const Parsed url(curl().url(), curl().url_cleanup);
    if (curl().url_set(url.get(), CURLUPART_URL, spaceless.c_str(), 0) != CURLUE_OK) {
        return std::nullopt;
    }
    const auto path = part_of(url, CURLUPART_PATH, CURLU_URLDECODE);
    if (!path || is_ambiguous(*path)) {
        return std::nullopt;
    }
    return Address{.scheme = part_of(url, CURLUPART_SCHEME, 0).value_or(""),
                   .host = base::lower_case(part_of(url, CURLUPART_HOST, 0).value_or("")),
                   .port = part_of(url, CURLUPART_PORT, CURLU_DEFAULT_PORT).value_or(""),
                   .path = *path,
                   .whole = part_of(url, CURLUPART_URL, 0).value_or("")};
}

bool Address::is_below(const Address& root) const {
    return scheme == root.scheme && host == root.host && port == root.port &&
           path.starts_with(root.path.ends_with('/') ? root.path : root.path + '/');
}

std::string join(std::string_view folder, std::string_view relative) {
    std::string text(folder);
    if (folder.empty()) {
        text = relative;
    } else {
        // An include names a file, in which '%', '?' and '#' are ordinary characters.
        for (const char c : relative) {
            const CurlText escaped(curl().easy_escape(nullptr, &c, 1), curl().free);
            text += c == '/' ? "/" : escaped.get();
        }
    }
    const std::optional<Address> address = Address::parse(text);
    return address ? address->whole : text;
}

std::string without_credentials(std::string text) {
    const std::size_t host = text.find("://") + 3;
    // In text that is not a valid URL, a password may have a slash, so all of it is searched.
    const std::size_t host_end = Address::parse(text) ? text.find('/', host) : std::string::npos;
    const std::size_t at = text.rfind('@', host_end);
    return at == std::string::npos || at < host ? text : text.erase(host, at + 1 - host);
}

} // namespace kiln::url
