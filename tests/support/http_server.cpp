#include "support/http_server.hpp"

#include "support/sockets.hpp"

#include <array>
#include <stdexcept>

namespace test {

HttpServer::HttpServer(int port) : listener_(open_socket()) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons(static_cast<std::uint16_t>(port));
    const auto socket = static_cast<Socket>(listener_);
    socklen_t size = sizeof address;
    auto* const generic = reinterpret_cast<sockaddr*>(&address);
    if (::bind(socket, generic, size) != 0 || ::listen(socket, 16) != 0 ||
        ::getsockname(socket, generic, &size) != 0) {
        throw std::runtime_error("can't listen on loopback");
    }
    port_ = ntohs(address.sin_port);
    thread_ = std::thread([this] { run(); });
}

void HttpServer::answer(const std::string& path, const std::string& status,
                        const std::string& body) {
    // With no length, a client only learns the size by reading.
    answer_raw(path,
               status.empty() ? "" : "HTTP/1.1 " + status + "\r\nConnection: close\r\n\r\n" + body);
}

void HttpServer::answer_raw(const std::string& path, const std::string& reply) {
    const std::lock_guard lock(mutex_);
    answers_[path] = reply;
}

void HttpServer::stop() {
    if (thread_.joinable()) {
        stop_listening(listener_, thread_);
    }
}

std::vector<std::string> HttpServer::requests() const {
    const std::lock_guard lock(mutex_);
    return requests_;
}

std::string HttpServer::respond(int connection) {
    std::string request;
    std::array<char, 4096> chunk{};
    for (std::size_t count = 1; count > 0 && !request.ends_with("\r\n\r\n");) {
        count = receive_from(connection, chunk);
        request.append(chunk.data(), count);
    }
    const std::size_t start = request.find(' ') + 1;
    const std::lock_guard lock(mutex_);
    const auto found = answers_.find(
        requests_.emplace_back(request.substr(start, request.find(' ', start) - start)));
    return found != answers_.end() ? found->second
                                   : "HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n";
}

void HttpServer::run() {
    std::vector<int> unanswered;
    for (int connection = 0; (connection = accept_on(listener_)) >= 0;) {
        if (std::array<char, 4096> ignored{}; hangs_up_) {
            receive_from(connection, ignored);
            close_socket(connection);
            continue;
        }
        const std::string response = respond(connection);
        if (response.empty()) {
            unanswered.push_back(connection);
        } else {
            send_to(connection, response);
            close_socket(connection);
        }
    }
    for (const int connection : unanswered) {
        close_socket(connection);
    }
}

} // namespace test
