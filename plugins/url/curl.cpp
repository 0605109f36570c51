#include "url/curl.hpp"

#include "base/libraries/library.hpp"

#include <kiln/plugin/status.hpp>

#include <fmt/core.h>

namespace kiln::url {
namespace {

Curl start_curl() try {
    const base::Library library(KILN_CURL_LIBRARY);
    const auto find = [&]<class Pointer>(Pointer& function, const char* name) {
        function = library.function<Pointer>(name);
        if (function == nullptr) {
            throw base::LibraryError(fmt::format("it is too old to have {}", name));
        }
    };
    Curl functions{};
#define KILN_FIND(name) find(functions.name, "curl_" #name);
    KILN_CURL_FUNCTIONS(KILN_FIND)
#undef KILN_FIND
    if (const CURLcode started = functions.global_init(CURL_GLOBAL_DEFAULT); started != CURLE_OK) {
        plugin::fail(ErrorCode::plugin_failure, functions.easy_strerror(started), started);
    }
    return functions;
} catch (const base::LibraryError& error) {
    plugin::fail(ErrorCode::unavailable,
                 fmt::format("reading URLs needs libcurl 7.85 or later: {}", error.what()));
}

} // namespace

const Curl& curl() {
    static const Curl started = start_curl();
    return started;
}

} // namespace kiln::url
