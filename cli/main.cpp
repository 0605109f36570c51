#include "commands.hpp"
#include "console.hpp"

#include <kiln/error.hpp>

#include <cstdio>
#include <map>

namespace kiln::cli {
namespace {

int run_command(const Options& options) {
    const std::map<std::string, int (*)(const Runtime&, const Options&)> commands{
        {"devices", list_devices},    {"config", show_config},   {"cache stats", show_cache},
        {"cache clear", clear_cache}, {"build", build_programs}, {"run", run_kernel}};
    const int status = options.command == "doctor"
                           ? examine_machine(options)
                           : commands.at(options.command)(Runtime(load_config(options)), options);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw std::runtime_error("can't write to the standard output");
    }
    return status;
}

} // namespace
} // namespace kiln::cli

int main(int argc, char** argv) {
    using namespace kiln::cli;
    try {
        const std::variant<Options, int> parsed = parse_command_line(argc, argv);
        const int* const status = std::get_if<int>(&parsed);
        return status != nullptr ? *status : run_command(std::get<Options>(parsed));
    } catch (const std::exception& error) {
        print_error(error);
        const bool wrong_call = dynamic_cast<const UsageError*>(&error) != nullptr ||
                                dynamic_cast<const kiln::ConfigError*>(&error) != nullptr ||
                                dynamic_cast<const kiln::ArgumentError*>(&error) != nullptr;
        return wrong_call ? exit_wrong_call : exit_failed;
    }
}
