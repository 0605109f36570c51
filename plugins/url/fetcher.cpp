#include "url/fetcher.hpp"

#include <kiln/plugin/status.hpp>

#include <fmt/core.h>

#include <array>
#include <filesystem>

namespace kiln::url {
namespace {

struct Body {
    std::string bytes;
    std::size_t limit;
};

std::size_t receive(const char* data, std::size_t /*one*/, std::size_t size, void* destination) {
    Body& body = *static_cast<Body*>(destination);
    if (size > body.limit - body.bytes.size()) {
        return 0;
    }
    body.bytes.append(data, size);
    return size;
}

bool means_down(CURLcode result) {
    switch (result) {
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_OPERATION_TIMEDOUT:
    case CURLE_GOT_NOTHING:
    case CURLE_PARTIAL_FILE:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
        return true;
    default:
        return false;
    }
}

} // namespace

template <class Value> void Fetcher::set(CURLoption option, Value value) {
    if (const CURLcode result = curl_easy_setopt(handle_.get(), option, value);
        result != CURLE_OK) {
        plugin::fail(ErrorCode::plugin_failure,
                     fmt::format("libcurl: {}", curl_easy_strerror(result)), result);
    }
}

Fetcher::Fetcher(FetchOptions options)
    : options_(std::move(options)), handle_(curl_easy_init(), &curl_easy_cleanup) {
    set(CURLOPT_PROTOCOLS_STR, "file,http,https");
    set(CURLOPT_SSL_VERIFYPEER, 1L);
    set(CURLOPT_SSL_VERIFYHOST, 2L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_USERAGENT, "kiln");
    set(CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(options_.max_size));
    set(CURLOPT_WRITEFUNCTION, &receive);
    if (options_.ca_file) {
        set(CURLOPT_CAINFO, options_.ca_file->c_str());
        set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
    }
}

Response Fetcher::get(const Address& address, std::chrono::milliseconds time_left) {
    Body body{.bytes = {}, .limit = options_.max_size};
    std::array<char, CURL_ERROR_SIZE> detail{};
    set(CURLOPT_URL, address.whole.c_str());
    set(CURLOPT_TIMEOUT_MS, std::max<long>(time_left.count(), 1));
    set(CURLOPT_WRITEDATA, &body);
    set(CURLOPT_ERRORBUFFER, detail.data());
    const CURLcode result = curl_easy_perform(handle_.get());
    set(CURLOPT_ERRORBUFFER, static_cast<char*>(nullptr));

    if (result == CURLE_OK) {
        return address.scheme == "file" ? Response{Response::Kind::found, std::move(body.bytes)}
                                        : read_status(std::move(body.bytes));
    }
    if (std::error_code ignored;
        result == CURLE_FILE_COULDNT_READ_FILE && !std::filesystem::exists(address.path, ignored)) {
        return {Response::Kind::missing};
    }
    if (result == CURLE_WRITE_ERROR || result == CURLE_FILESIZE_EXCEEDED) {
        return {
            Response::Kind::refused,
            fmt::format("it is larger than 'options.url.max_size', {} bytes", options_.max_size)};
    }
    return {means_down(result) ? Response::Kind::down : Response::Kind::refused,
            detail[0] != '\0' ? detail.data() : curl_easy_strerror(result)};
}

Response Fetcher::read_status(std::string body) {
    long status = 0;
    char* target = nullptr;
    curl_easy_getinfo(handle_.get(), CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(handle_.get(), CURLINFO_REDIRECT_URL, &target);
    if (status == 200) {
        return {Response::Kind::found, std::move(body)};
    }
    if (status == 404 || status == 410) {
        return {Response::Kind::missing};
    }
    if (status / 100 == 3 && target != nullptr) {
        return {Response::Kind::redirect, target};
    }
    const bool passing = status / 100 == 5 || status == 408 || status == 429;
    return {passing ? Response::Kind::down : Response::Kind::refused,
            fmt::format("the server answered with status {}", status)};
}

} // namespace kiln::url
