// The rows of the functions by which the work-items of a group or a sub-group work together.
#include "compiler/built_ins/rows.hpp"

namespace clc::rows {

// clang-format off
std::vector<Topic> group_topics() {
    constexpr Usage whole{.range = true, .group = true, .item = true, .needs_stack = true};
    constexpr Usage meets = [](Usage usage) { return usage.meets_active = true, usage; }(whole);
    constexpr Usage counts = [](Usage usage) { return usage.counts_active = true, usage; }(meets);
    constexpr Usage all_wait = [](Usage usage) { return usage.waits = true, usage; }(whole);
    constexpr std::string_view wide = "int uint long ulong half float double";
    constexpr std::string_view active_folds = "sub_group_non_uniform_reduce_ sub_group_non_uniform_scan_inclusive_ "
                                              "sub_group_non_uniform_scan_exclusive_";
    const auto blocks = [](std::string_view suffixes, std::string_view type) {
        return std::vector<Row>{
            {combined("intel_sub_group_block_read", suffixes), spaced({type, "const-T*"}), "uint"},
            {combined("intel_sub_group_block_read", suffixes), spaced({type, "image2d_t int2"})},
            {combined("intel_sub_group_block_write", suffixes), spaced({"void T*", type}), "uint"},
            {combined("intel_sub_group_block_write", suffixes), spaced({"void image2d_t int2", type})}};
    };
    std::vector<Row> block_rows{
        {"intel_sub_group_block_read", "uint const-uint*"},
        {"intel_sub_group_block_read", "uint image2d_t int2"},
        {"intel_sub_group_block_write", "void uint* uint"},
        {"intel_sub_group_block_write", "void image2d_t int2 uint"}};
    for (const std::string_view width : {"2", "4", "8"}) {
        const std::vector<Row> more = blocks(width, combined("uint", width));
        block_rows.insert(block_rows.end(), more.begin(), more.end());
    }
    return {
    {"groups/work_group.cuh", all_wait, overloaded, {
        {"work_group_all work_group_any", "int int"},
        {"work_group_broadcast", "T T size_t", wide},
        {"work_group_broadcast", "T T size_t size_t", wide},
        {"work_group_broadcast", "T T size_t size_t size_t", wide},
        {combined("work_group_reduce_ work_group_scan_inclusive_ work_group_scan_exclusive_", "add min max"), "T T", wide}},
     "__opencl_c_work_group_collective_functions"},
    {"groups/sub_group_ids.cuh", place_in_group, single, {
        {"get_sub_group_size get_max_sub_group_size get_num_sub_groups get_enqueued_num_sub_groups "
         "get_sub_group_id get_sub_group_local_id", "uint"}}, "cl_khr_subgroups"},
    {"groups/sub_group.cuh", whole, overloaded, {
        {"sub_group_barrier", "void uint"},
        {"sub_group_barrier", "void uint memory_scope"},
        {"sub_group_all sub_group_any", "int int"},
        {"sub_group_broadcast", "T T uint", numbers, any_width},
        {combined("sub_group_reduce_ sub_group_scan_inclusive_ sub_group_scan_exclusive_", "add min max"), "T T", numbers}},
     "cl_khr_subgroups"},
    {"groups/ballots.cuh", counts, overloaded, {
        {"sub_group_elect", "int"},
        {"sub_group_non_uniform_all sub_group_non_uniform_any", "int int"},
        {"sub_group_non_uniform_all_equal", "int T", numbers}}, "cl_khr_subgroup_non_uniform_vote"},
    {"groups/ballots.cuh", counts, overloaded, {
        {"sub_group_ballot", "uint4 int"},
        {"sub_group_non_uniform_broadcast", "T T uint", numbers, any_width},
        {"sub_group_broadcast_first", "T T", numbers}}, "cl_khr_subgroup_ballot"},
    {"groups/ballot_bits.cuh", place_in_group, single, {
        {"sub_group_inverse_ballot", "int uint4"},
        {"sub_group_ballot_bit_extract", "int uint4 uint"},
        {combined("sub_group_ballot_", "bit_count inclusive_scan exclusive_scan find_lsb find_msb"), "uint uint4"},
        {combined("get_sub_group_", "eq_mask ge_mask gt_mask le_mask lt_mask"), "uint4"}}, "cl_khr_subgroup_ballot"},
    {"groups/active_folds.cuh", counts, overloaded, {
        {combined(active_folds, "add mul min max"), "T T", numbers},
        {combined(active_folds, "and or xor"), "T T", integers},
        {combined(active_folds, "logical_and logical_or logical_xor"), "int int"}},
     "cl_khr_subgroup_non_uniform_arithmetic"},
    {"groups/active_folds.cuh", counts, overloaded, {
        {combined("sub_group_clustered_reduce_", "add mul min max"), "T T uint", numbers},
        {combined("sub_group_clustered_reduce_", "and or xor"), "T T uint", integers},
        {combined("sub_group_clustered_reduce_", "logical_and logical_or logical_xor"), "int int uint"}},
     "cl_khr_subgroup_clustered_reduce"},
    {"groups/shuffles.cuh", meets, overloaded, {
        {"sub_group_shuffle sub_group_shuffle_xor", "T T uint", numbers}}, "cl_khr_subgroup_shuffle"},
    {"groups/shuffles.cuh", meets, overloaded, {
        {"sub_group_shuffle_up sub_group_shuffle_down", "T T uint", numbers}}, "cl_khr_subgroup_shuffle_relative"},
    {"groups/shuffles.cuh", meets, overloaded, {
        {"sub_group_rotate", "T T int", numbers},
        {"sub_group_clustered_rotate", "T T int uint", numbers}}, "cl_khr_subgroup_rotate"},
    {"groups/shuffles.cuh", meets, overloaded, {
        {"intel_sub_group_shuffle intel_sub_group_shuffle_xor", "T T uint", numbers, any_width},
        {"intel_sub_group_shuffle_up intel_sub_group_shuffle_down", "T T T uint", numbers, any_width}},
     "cl_intel_subgroups"},
    {"groups/blocks.cuh", place_in_group, overloaded, block_rows, "cl_intel_subgroups"}};
}
// clang-format on

} // namespace clc::rows
