#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace test {

/// A web server on loopback, with a fixed answer for each path and 404 for the rest.
class HttpServer {
public:
    /// With 0, it takes a free port.
    explicit HttpServer(int port = 0);
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;
    ~HttpServer() { stop(); }

    std::string url(const std::string& path) const {
        return "http://127.0.0.1:" + std::to_string(port_) + path;
    }

    void serve(const std::string& path, const std::string& body) { answer(path, "200 OK", body); }
    void redirect(const std::string& path, const std::string& to) {
        answer(path, "302 Found\r\nLocation: " + to, "");
    }
    /// An empty `status` takes the request and never answers.
    void answer(const std::string& path, const std::string& status, const std::string& body);
    /// Sends these very bytes, and closes the connection.
    void answer_raw(const std::string& path, const std::string& reply);
    /// From now on, closes each connection after the client's first bytes.
    void hang_up() { hangs_up_ = true; }
    void stop();

    /// The paths that were asked for.
    std::vector<std::string> requests() const;

private:
    void run();
    std::string respond(int connection);

    int listener_;
    int port_ = 0;
    std::atomic<bool> hangs_up_ = false;
    mutable std::mutex mutex_;
    std::map<std::string, std::string> answers_;
    std::vector<std::string> requests_;
    std::thread thread_;
};

} // namespace test
