// The calls on sockets that differ between Linux and Windows.
#pragma once

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <span>
#include <string_view>
#include <thread>

namespace test {

#ifdef _WIN32
using Socket = SOCKET;

inline int open_socket() {
    WSADATA ignored{};
    ::WSAStartup(MAKEWORD(2, 2), &ignored);
    return static_cast<int>(::WSASocketW(AF_INET, SOCK_STREAM, 0, nullptr, 0,
                                         WSA_FLAG_NO_HANDLE_INHERIT | WSA_FLAG_OVERLAPPED));
}
inline int accept_on(int listener) {
    return static_cast<int>(::accept(static_cast<Socket>(listener), nullptr, nullptr));
}
inline void close_socket(int socket) { ::closesocket(static_cast<Socket>(socket)); }
inline void stop_listening(int listener, std::thread& acceptor) {
    close_socket(listener);
    acceptor.join();
}
inline std::size_t receive_from(int socket, std::span<char> room) {
    const int count =
        ::recv(static_cast<Socket>(socket), room.data(), static_cast<int>(room.size()), 0);
    return static_cast<std::size_t>(std::max(count, 0));
}
inline void send_to(int socket, std::string_view bytes) {
    ::send(static_cast<Socket>(socket), bytes.data(), static_cast<int>(bytes.size()), 0);
}
#else
using Socket = int;

inline int open_socket() {
    const int socket = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const int yes = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    return socket;
}
inline int accept_on(int listener) { return ::accept4(listener, nullptr, nullptr, SOCK_CLOEXEC); }
inline void close_socket(int socket) { ::close(socket); }
inline void stop_listening(int listener, std::thread& acceptor) {
    ::shutdown(listener, SHUT_RDWR);
    acceptor.join();
    close_socket(listener);
}
inline std::size_t receive_from(int socket, std::span<char> room) {
    return static_cast<std::size_t>(std::max<ssize_t>(::read(socket, room.data(), room.size()), 0));
}
inline void send_to(int socket, std::string_view bytes) {
    ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}
#endif

} // namespace test
