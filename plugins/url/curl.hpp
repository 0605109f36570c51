// libcurl is opened at run time, and not linked. It needs some thirty libraries of its own, which
// a package of Kiln would otherwise have to bring along.
#pragma once

#include <curl/curl.h>

#define KILN_CURL_FUNCTIONS(X)                                                                     \
    X(global_init)                                                                                 \
    X(free)                                                                                        \
    X(easy_init)                                                                                   \
    X(easy_cleanup)                                                                                \
    X(easy_setopt)                                                                                 \
    X(easy_perform)                                                                                \
    X(easy_getinfo)                                                                                \
    X(easy_strerror)                                                                               \
    X(easy_escape)                                                                                 \
    X(url)                                                                                         \
    X(url_cleanup)                                                                                 \
    X(url_get)                                                                                     \
    X(url_set)

namespace kiln::url {

/// The library's functions, without the `curl_` of their names.
struct Curl {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declarator
#define KILN_DECLARE(name) decltype(&curl_##name) name;
    KILN_CURL_FUNCTIONS(KILN_DECLARE)
#undef KILN_DECLARE
};

/// The machine's libcurl, started. Throws a Failure if it has none.
const Curl& curl();

} // namespace kiln::url
