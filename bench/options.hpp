#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace bench {

struct Options {
    std::string device;
    bool json = false;
    bool list = false;
    std::uint64_t seed = 1;
    bool shapes = false;
    std::vector<std::string> names;
    /// A side and a file: this process is one sample of `build-warm`.
    std::vector<std::string> warm_build;
    /// A kernel: this process is one sample of `check/oclgrind`.
    std::string time_kernel;
    /// Set if the help or an error has been printed.
    std::optional<int> exit_status;
};

Options parse_command_line(int argc, char** argv);

} // namespace bench
