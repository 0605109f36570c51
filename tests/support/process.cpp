#include "support/process.hpp"

#include <thread>

namespace test {

Words kiln_command(Words arguments) {
    arguments.insert(arguments.begin(), product("bin/kiln"));
    return arguments;
}

bool eventually(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(10ms);
    }
    return true;
}

} // namespace test
