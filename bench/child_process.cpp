#include "child_process.hpp"

#include "base/processes/process.hpp"

#include <system_error>

namespace bench {

std::optional<std::string> output_of(const std::vector<std::string>& variables,
                                     const std::vector<std::string>& words) try {
    base::Command command{.words = words, .link = base::Link::output};
    for (const std::string& variable : variables) {
        const std::size_t equals = variable.find('=');
        command.variables[variable.substr(0, equals)] = variable.substr(equals + 1);
    }
    base::Process child(command);
    std::optional<std::string> output =
        child.channel().read_to_end(SIZE_MAX, base::Deadline::max());
    const base::Ending ending = child.wait();
    return ending.number == 0 ? std::move(output) : std::nullopt;
} catch (const std::system_error&) {
    return std::nullopt;
}

} // namespace bench
