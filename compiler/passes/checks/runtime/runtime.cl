// The functions that a checked program calls. They are linked to it, as one more file.
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

#include "bounds.cl"
#include "groups.cl"
#include "pointers.cl"

static void kiln_start(State state, global struct Report* report, global uchar* scratch,
                       struct LaunchLayout layout, uint local_shift, uint variable_shift) {
    state->report = report;
    state->width = layout.width;
    state->height = layout.height;
    state->first_item = layout.first_item;
    state->cells = (global ulong*)(scratch + layout.planes);
    state->plane = layout.plane;
    state->zero = layout.zero;
    state->variable_cells = layout.has_variable_cells ? state->cells : 0;
    state->local_shift = local_shift;
    state->variable_shift = variable_shift;
    // A kernel that can't observe its group must stay so, for its range to be split as freely.
    kiln_set_identity(state, kiln_item(state) >> 10, kiln_item(state) % 1024);
}

static void kiln_start_in_group(State state) {
    kiln_set_identity(state, kiln_group(), kiln_item_in_group());
}
