// Whether a program can change one of its variables. PTX doesn't say what was const, so this
// follows the variable's address through the registers of each function:
//
//     mov.u64        %rd1, table;        %rd1 holds the address
//     add.s64        %rd2, %rd1, 4;      so does %rd2
//     st.global.u32  [%rd2], %r1;        so `table` is written to
#pragma once

#include <cstdint>
#include <string_view>

namespace kiln::cuda {

/// What a module does with a variable's address, in rising order of danger.
enum class AddressUse : std::uint8_t {
    only_loaded_from,
    handed_on, ///< It is stored, passed or returned, so anything may happen.
    written_to,
};

/// The most dangerous use that any function makes of the variable `symbol`.
AddressUse use_of_address(std::string_view ptx, std::string_view symbol);

} // namespace kiln::cuda
