#include "bench.hpp"
#include "child_process.hpp"

namespace bench {

void require_python_package(const std::string& name) {
    const char* const test = "import importlib.util as u, sys; exit(not u.find_spec(sys.argv[1]))";
    if (!output_of({}, {"python3", "-c", test, name})) {
        throw Skipped("it needs python3 with the package " + name);
    }
}

std::vector<std::string> cupy_command(const Setup& setup, const std::string& script,
                                      const std::string& source,
                                      const std::vector<std::string>& arguments) {
    require_python_package("cupy");
    std::vector<std::string> command{
        "python3", write_text(setup.scratch / script, embedded_text(script)),
        write_text(setup.scratch / "cupy.cu", source), std::to_string(ordinal_of(setup.device))};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

std::string text_from(const Setup& setup, const std::vector<std::string>& command) {
    const std::optional<std::string> output = output_of(
        {"HOME=" + setup.scratch.string(), "CUPY_CACHE_DIR=" + (setup.scratch / "cupy").string(),
         "KILN_CACHE_DIR=" + setup.runtime.config().cache.dir.string()},
        command);
    require(output.has_value(), command.front() + " failed");
    return output.value_or("");
}

double number_from(const Setup& setup, const std::vector<std::string>& command) {
    return std::stod(text_from(setup, command));
}

} // namespace bench
