// The `kiln` command: reads the command line, runs one subcommand, and turns errors into exit
// statuses.
#include "base/processes/this_process.hpp"
#include "cli/commands/commands.hpp"
#include "cli/io/console.hpp"

#include <kiln/error.hpp>

#include <cstdio>
#include <map>

namespace kiln::cli {
namespace {

template <auto Command> int with_runtime(const Options& options) {
    return Command(Runtime(load_config(options)), options);
}

int run_command(const Options& options) {
    const std::map<std::string, int (*)(const Options&)> commands{
        {"devices", with_runtime<list_devices>},
        {"config", with_runtime<show_config>},
        {"doctor", examine_machine},
        {"cache stats", with_runtime<show_cache>},
        {"cache clear", with_runtime<clear_cache>},
        {"build", with_runtime<build_programs>},
        {"run", with_runtime<run_kernel>},
        {"tune", with_runtime<tune_kernel>},
        {"wrap", with_runtime<wrap_programs>},
        {"bundle", bundle_programs}};
    const int status = commands.at(options.command)(options);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw std::runtime_error("can't write to the standard output");
    }
    return status;
}

} // namespace
} // namespace kiln::cli

int main(int argc, char** argv) {
    using namespace kiln::cli;
    base::use_plain_streams();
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
