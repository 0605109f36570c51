#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::cuda {

struct PtxVariable {
    std::string symbol;
    /// As it is written; empty if there is none.
    std::string_view initializer;
};

/// The variables that a PTX module defines in global or constant memory.
std::vector<PtxVariable> read_variables(std::string_view ptx);

/// What a module does with a variable's address, in rising order of danger.
enum class AddressUse : std::uint8_t {
    only_loaded_from,
    handed_on, ///< It is stored, passed or returned, so anything may happen.
    written_to,
};

/// Follows the address through the registers of each function. PTX doesn't say what is const.
AddressUse use_of_address(std::string_view ptx, std::string_view symbol);

} // namespace kiln::cuda
