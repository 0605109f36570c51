#include "cuda/compile/cuda_cpp/probed_compile.hpp"

#include "cuda/compile/cuda_cpp/type_probe.hpp"

#include <algorithm>

namespace kiln::cuda {

const std::string* ProbedCompile::probe_of(const std::string& symbol) const {
    for (std::size_t index = 0; index < output.symbols.size(); index += 2) {
        if (output.symbols[index] == symbol) {
            return &output.symbols[index + 1];
        }
    }
    return nullptr;
}

ProbedCompile compile_with_probes(const Toolchain& toolchain, ToolchainInput& input,
                                  std::vector<std::string> addresses, std::size_t required) {
    while (true) {
        input.expressions.clear();
        for (const std::string& address : addresses) {
            input.expressions.push_back(address);
            input.expressions.push_back(probe_expression(address));
        }
        ToolchainOutput output = toolchain.compile(input);
        const auto in_log = [&](std::string_view text) {
            return output.log.find(text) != std::string::npos;
        };
        if (output.ok() || addresses.size() == required || !in_log(expressions_file)) {
            return {std::move(output), std::move(addresses)};
        }
        const auto is_blamed = [&](const std::string& address) {
            return in_log(probe_expression(address)) || in_log(' ' + address + '\n');
        };
        const auto first_optional = addresses.begin() + static_cast<std::ptrdiff_t>(required);
        const auto first_blamed = std::remove_if(first_optional, addresses.end(), is_blamed);
        // If the log names none, all that may go do, so that each retry asks for less.
        const bool blames_none = first_blamed == addresses.end();
        addresses.erase(blames_none ? first_optional : first_blamed, addresses.end());
    }
}

} // namespace kiln::cuda
