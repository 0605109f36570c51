#include "cuda/compile/ptx/variables.hpp"

#include "base/text/words.hpp"

namespace kiln::cuda {

std::vector<PtxVariable> read_variables(std::string_view ptx) {
    std::vector<PtxVariable> variables;
    // Such as ".visible .const .align 4 .b8 table[16] = {0, 1};"
    for (std::string_view line : base::split(ptx, '\n')) {
        if (!base::take_prefix(line, ".visible ")) {
            base::take_prefix(line, ".weak ");
        }
        if (!line.starts_with(".global ") && !line.starts_with(".const ")) {
            continue;
        }
        line = line.substr(0, line.rfind(';'));
        const std::size_t equals = line.find(" = ");
        const std::string_view declaration = line.substr(0, std::min(equals, line.find('[')));
        variables.push_back({std::string(declaration.substr(declaration.rfind(' ') + 1)),
                             equals == base::npos ? "" : line.substr(equals + 3)});
    }
    return variables;
}

} // namespace kiln::cuda
