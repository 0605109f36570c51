#include "support/http_server.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

namespace test {

HttpServer::HttpServer(int port) : listener_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons(static_cast<std::uint16_t>(port));
    const int yes = 1;
    ::setsockopt(listener_, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    socklen_t size = sizeof address;
    auto* const generic = reinterpret_cast<sockaddr*>(&address);
    if (::bind(listener_, generic, size) != 0 || ::listen(listener_, 16) != 0 ||
        ::getsockname(listener_, generic, &size) != 0) {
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
        ::shutdown(listener_, SHUT_RDWR);
        thread_.join();
        ::close(listener_);
    }
}

std::vector<std::string> HttpServer::requests() const {
    const std::lock_guard lock(mutex_);
    return requests_;
}

std::string HttpServer::respond(int connection) {
    std::string request;
    std::array<char, 4096> chunk{};
    for (ssize_t count = 1; count > 0 && !request.ends_with("\r\n\r\n");) {
        count = ::read(connection, chunk.data(), chunk.size());
        request.append(chunk.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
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
    for (int connection = 0;
         (connection = ::accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
        if (std::array<char, 4096> ignored{}; hangs_up_) {
            ::recv(connection, ignored.data(), ignored.size(), 0);
            ::close(connection);
            continue;
        }
        const std::string response = respond(connection);
        if (response.empty()) {
            unanswered.push_back(connection);
        } else {
            ::send(connection, response.data(), response.size(), MSG_NOSIGNAL);
            ::close(connection);
        }
    }
    for (const int connection : unanswered) {
        ::close(connection);
    }
}

} // namespace test
