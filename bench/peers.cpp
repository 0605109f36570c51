#include "bench.hpp"
#include "child_process.hpp"

namespace bench {

std::vector<std::string> cupy_command(const Setup& setup, const std::string& script,
                                      const std::string& source,
                                      const std::vector<std::string>& arguments) {
    if (!output_of({}, {"python3", "-c",
                        "import importlib.util as u; exit(u.find_spec('cupy') is None)"})) {
        throw Skipped("its baseline needs python3 with CuPy");
    }
    std::vector<std::string> command{
        "python3", write_text(setup.scratch / script, embedded_text(script)),
        write_text(setup.scratch / "cupy.cu", source), std::to_string(ordinal_of(setup.device))};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

double number_from(const Setup& setup, const std::vector<std::string>& command) {
    const std::optional<std::string> output = output_of(
        {"HOME=" + setup.scratch.string(), "CUPY_CACHE_DIR=" + (setup.scratch / "cupy").string(),
         "KILN_CACHE_DIR=" + setup.runtime.config().cache.dir.string()},
        command);
    require(output.has_value(), command.front() + " failed");
    return std::stod(output.value_or(""));
}

} // namespace bench
