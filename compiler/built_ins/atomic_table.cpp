// The rows of C11's atomic functions.
#include "compiler/built_ins/rows.hpp"

namespace clc::rows {

// clang-format off
std::vector<Topic> atomic_topics() {
    constexpr std::string_view types = "int uint long ulong half float double";
    // Each function has a plain form, and `_explicit` ones that take its orders and perhaps a scope.
    Topic topic{"atomics/c11.cuh", nothing, overloaded, {}, "CL2.0"};
    const auto add = [&](std::string_view names, std::string_view signature, std::string_view scalars,
                         std::string_view orders = "memory_order") {
        topic.rows.insert(topic.rows.end(), {
            {names, signature, scalars},
            {combined(names, "_explicit"), spaced({signature, orders}), scalars},
            {combined(names, "_explicit"), spaced({signature, orders, "memory_scope"}), scalars}});
    };
    add("atomic_load", "T const-T*", types);
    add("atomic_store", "void T* T", types);
    add("atomic_exchange atomic_fetch_add atomic_fetch_sub atomic_fetch_min atomic_fetch_max", "T T* T", types);
    add("atomic_fetch_and atomic_fetch_or atomic_fetch_xor", "T T* T", words);
    add("atomic_compare_exchange_strong atomic_compare_exchange_weak", "bool T* T* T", types,
        "memory_order memory_order");
    add("atomic_flag_test_and_set", "bool T*", "int");
    add("atomic_flag_clear", "void T*", "int");
    topic.rows.insert(topic.rows.end(), {
        {"atomic_init", "void T* T", types},
        {"atomic_work_item_fence", "void uint memory_order memory_scope"}});
    return {topic};
}
// clang-format on

} // namespace clc::rows
