#include <kiln/c/handles.h>

#include "boundary/failure.hpp"
#include "boundary/handle_table.hpp"

using namespace kiln::c;

kiln_status kiln_release(kiln_handle handle) {
    return guarded(__func__, [&] {
        if (handle != nullptr) {
            release_handle(handle);
        }
    });
}

size_t kiln_handle_count() { return handle_count(); }
