// Writes out the values of the driver's macros; see driver_macros.hpp. Before this file stands the
// definition of kiln_text, and KILN_DRIVER_HAS_ONE says whether it is worth running. A raw option
// may define any plain name as a macro, so the names declared here have a prefix.
#ifdef KILN_DRIVER_HAS_ONE
__kernel void kiln_driver_macros(__global char* kiln_out) {
    const size_t kiln_at = get_global_id(0);
    // The text's closing NUL is repeated to the end.
    kiln_out[kiln_at] = kiln_text[min(kiln_at, sizeof kiln_text - 1)];
}
#endif
