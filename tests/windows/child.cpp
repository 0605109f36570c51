// The child that processes_test.cpp starts. Its first argument says what it does.
#include "base/processes/environment.hpp"
#include "base/processes/process.hpp"
#include "base/processes/this_process.hpp"

#include <fstream>
#include <iostream>
#include <span>
#include <thread>

int main(int argc, char** argv) {
    using namespace std::chrono_literals;
    const std::string task = argc > 1 ? argv[1] : "";
    if (task == "print") {
        std::cout << std::ifstream("here").rdbuf() << std::flush;
        for (const char* const word : std::span(argv + 2, argv + argc)) {
            std::cerr << '[' << word << ']';
        }
        std::cerr << base::environment("KILN_TEST_TEXT").value_or("") << '\n';
        return 3;
    }
    if (task == "echo") {
        const base::Channel parent = base::connect_to_parent().value();
        return parent.send(parent.receive(base::after(60s)).value(), base::after(60s)) ? 0 : 1;
    }
    if (task == "start another") {
        base::Process other({.words = {argv[0], "sleep"}, .link = base::Link::input});
        other.wait();
    }
    std::ofstream("sleeper") << base::process_id();
    std::this_thread::sleep_for(10min);
}
