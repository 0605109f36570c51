// The rows of Clang's `__builtin_` functions. Those of C's math library are found by their plain
// names, and those that take a type or give a constant are in parse/parse_built_ins.cpp.
#include "compiler/built_ins/families.hpp"
#include "compiler/built_ins/rows.hpp"

namespace clc::rows {

// clang-format off
std::vector<Topic> clang_topics() {
    constexpr std::string_view counts = "__builtin_clz __builtin_ctz __builtin_popcount __builtin_parity __builtin_ffs";
    Topic bits{"clang/bits.cuh", nothing, overloaded, {
        {counts, "int uint"},
        {combined(counts, "l ll"), "int ulong"},
        {"__builtin_clzs __builtin_ctzs", "int ushort"},
        {"__builtin_abs", "int int"},
        {"__builtin_labs __builtin_llabs", "long long"}}, "clang"};
    for (const auto& [size, type] : {std::pair("8", "uchar"), {"16", "ushort"}, {"32", "uint"}, {"64", "ulong"}}) {
        bits.rows.insert(bits.rows.end(), {
            {combined(size == std::string_view("8") ? "__builtin_bitreverse" : "__builtin_bitreverse __builtin_bswap", size), "T T", type},
            {combined("__builtin_rotateleft __builtin_rotateright", size), "T T T", type}});
    }
    return {
    bits,
    {"clang/overflow.cuh", nothing, overloaded, {
        family("__builtin_add_overflow __builtin_sub_overflow __builtin_mul_overflow", checked_operations)}, "clang"},
    {"clang/memory.cuh", nothing, single, {
        {"__builtin_memcpy __builtin_memmove", "void* void* const-void* size_t"},
        {"__builtin_memset", "void* void* int size_t"},
        {"__builtin_memcmp", "int const-void* const-void* size_t"}}, "clang"},
    {"clang/trap.cuh", {.needs_stack = true}, single, {{"__builtin_trap", "void"}}, "clang"}};
}
// clang-format on

} // namespace clc::rows
