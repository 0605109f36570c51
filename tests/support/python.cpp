#include "support/catch.hpp"
#include "support/process.hpp"

namespace test {

std::optional<Finished> run_python(const std::string& module, const std::string& script) {
    for (const std::string& python : on_windows ? Words() : Words{"/usr/bin/python3", "python3"}) {
        if (run({"env", python, "-c", "import " + module}).status == 0) {
            return run({python, "-c", script});
        }
    }
    skip("the tests that need Python's " + module);
    return std::nullopt;
}

} // namespace test
