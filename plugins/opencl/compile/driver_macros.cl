// Writes out the values of the driver's macros; see driver_macros.hpp. Before this file stands the
// definition of kiln_text, and KILN_DRIVER_HAS_ONE says whether it is worth running. A raw option
// may define any plain name as a macro, so all names here have a prefix.
#ifdef KILN_DRIVER_HAS_ONE
__kernel void kiln_driver_macros(__global char* kiln_out, unsigned kiln_room) {
    for (unsigned kiln_at = 0; kiln_at < kiln_room; ++kiln_at) {
        kiln_out[kiln_at] = kiln_at < sizeof kiln_text ? kiln_text[kiln_at] : 0;
    }
}
#endif
