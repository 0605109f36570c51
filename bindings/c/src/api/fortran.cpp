#include <kiln/c/fortran.h>

#include "boundary/parameters.hpp"

#include <cstring>

using namespace kiln::c;

kiln_status kiln_fortran_element_size(const void* descriptor, size_t* size) {
    return guarded(__func__, [&] {
        output(size, "size");
        // A descriptor starts with `void* base_addr; size_t elem_len;`.
        const std::byte* const start =
            &required(static_cast<const std::byte*>(descriptor), "descriptor");
        std::memcpy(size, start + sizeof(void*), sizeof *size);
    });
}
