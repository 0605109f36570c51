#include "options.hpp"

#include <CLI/CLI.hpp>

namespace bench {

Options parse_command_line(int argc, char** argv) {
    Options options;
    CLI::App app("Measures Kiln against a baseline. The ratio is Kiln's time over the baseline's.",
                 "kiln-bench");
    app.add_option("NAME", options.names, "The rows to run; a name covers its variants");
    app.add_option("--device", options.device, "Such as cuda, gpu or opencl:1");
    app.add_flag("--json", options.json, "Print each row as a line of JSON");
    app.add_flag("--list", options.list, "Print the names of the rows");
    app.add_option("--seed", options.seed, "Draws the shapes of the rows sweep/*");
    app.add_flag("--shapes", options.shapes, "Print each of those shapes too, on stderr");
    app.add_option("--warm-build", options.warm_build)->expected(2)->group("");
    app.add_option("--time-kernel", options.time_kernel)->group("");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        options.exit_status = app.exit(error) == 0 ? 0 : 2;
    }
    return options;
}

} // namespace bench
