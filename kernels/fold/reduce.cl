// Each work-group folds one part of the input. The first includes the start value, and is written
// even for an empty input.
#include "reduce_level.h"

__attribute__((reqd_work_group_size(KILN_GROUP, 1, 1))) kernel void
reduce(ulong count, ulong part_length, KilnStart start, global KilnTotal* totals,
       global KilnOut* out KILN_INPUT_PARAMETERS) {
    local T warps[WARPS];
    const KilnInputs inputs = KILN_GIVEN_INPUTS;
    const ulong part = get_group_id(0);
    const ulong first = part * part_length;
    T total = fold_by_group(&inputs, first, min(first + part_length, count), warps);
    if (get_local_id(0) == 0) {
        if (count == 0) {
            total = kiln_start_or(&start, kiln_identity());
        } else if (part == 0 && start.is_given) {
            total = kiln_combine(kiln_start_or(&start, total), total);
        }
        store_total(total, part, totals, out);
    }
}
