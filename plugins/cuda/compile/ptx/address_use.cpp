#include "cuda/compile/ptx/address_use.hpp"

#include "base/text/words.hpp"
#include "cuda/compile/ptx/variables.hpp"

#include <set>

namespace kiln::cuda {
namespace {

/// Such as `add.s64 %rd5, %rd4, %rd3`, or `st.global.u32 [%rd5+4], %r2`.
struct Instruction {
    /// Up to its first dot, such as "add".
    std::string_view opcode;
    /// The registers and symbols of the first operand, of the others, and of those in brackets.
    std::vector<std::string_view> first{};
    std::vector<std::string_view> others{};
    std::vector<std::string_view> addresses{};
};

Instruction read_instruction(std::string_view line) {
    // Skips a predicate, as in "@%p1 bra done".
    if (line.starts_with('@')) {
        line = base::trim(line.substr(std::min(line.find(' '), line.size())));
    }
    Instruction instruction{.opcode = line.substr(0, line.find_first_of(". \t", 1))};
    constexpr std::string_view separators = " \t,;+|(){}[]";
    bool in_brackets = false;
    bool in_braces = false;
    bool in_first = true;
    for (std::size_t at = line.find_first_of(separators); at < line.size();) {
        const char c = line[at];
        in_brackets = c == '[' || (in_brackets && c != ']');
        in_braces = c == '{' || (in_braces && c != '}');
        in_first = in_first && (c != ',' || in_braces);
        const std::size_t end = std::min(line.find_first_of(separators, at + 1), line.size());
        if (end > at + 1) {
            auto& operands = in_first ? instruction.first : instruction.others;
            (in_brackets ? instruction.addresses : operands)
                .push_back(line.substr(at + 1, end - at - 1));
        }
        at = end;
    }
    return instruction;
}

AddressUse use_in_function(std::string_view body, std::string_view symbol) {
    std::vector<Instruction> instructions;
    for (const std::string_view line : base::split(body, '\n')) {
        // Declarations and debug information start with a dot.
        for (const std::string_view statement : base::split(line, ';')) {
            const std::size_t start = statement.find_first_not_of(" \t{}");
            if (start != base::npos && statement[start] != '.' && statement[start] != '/') {
                instructions.push_back(read_instruction(statement.substr(start)));
            }
        }
    }
    // The symbol and the registers that may hold an address inside the variable. A loop can carry
    // one backwards, so this goes over the instructions until it finds no more.
    std::set<std::string_view> holders{symbol};
    const auto holds = [&](const std::vector<std::string_view>& operands) {
        return std::ranges::any_of(operands, [&](auto name) { return holders.contains(name); });
    };
    AddressUse use = AddressUse::only_loaded_from;
    for (std::size_t known = 0; known != holders.size();) {
        known = holders.size();
        for (const auto& [opcode, first, others, addresses] : instructions) {
            const bool only_reads = base::is_one_of(opcode, {"ld", "ldu", "prefetch"});
            if (holds(addresses) && !only_reads) {
                return AddressUse::written_to;
            }
            if (holds(others) && !addresses.empty()) {
                // The address itself is stored.
                use = AddressUse::handed_on;
            } else if (holds(others) && opcode != "setp") {
                // Any result but that of a comparison may be an address too.
                holders.insert(first.begin(), first.end());
            }
        }
    }
    return use;
}

} // namespace

AddressUse use_of_address(std::string_view ptx, std::string_view symbol) {
    AddressUse use = AddressUse::only_loaded_from;
    for (const PtxVariable& other : read_variables(ptx)) {
        use = other.initializer.find(symbol) != base::npos ? AddressUse::handed_on : use;
    }
    // Inline assembly may have braces anywhere, so a function ends where the next one starts.
    std::vector<std::size_t> starts{ptx.size()};
    for (const std::string_view keyword : {".func ", ".entry "}) {
        for (auto at = ptx.find(keyword); at != base::npos; at = ptx.find(keyword, at + 1)) {
            starts.push_back(at);
        }
    }
    std::ranges::sort(starts);
    for (std::size_t index = 0; index + 1 < starts.size(); ++index) {
        const std::string_view body = ptx.substr(starts[index], starts[index + 1] - starts[index]);
        if (body.find(symbol) != base::npos) {
            use = std::max(use, use_in_function(body, symbol));
        }
    }
    return use;
}

} // namespace kiln::cuda
