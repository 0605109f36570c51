#include <kiln/c/errors.h>

#include "boundary/failure.hpp"

const kiln_error* kiln_last_error() { return &kiln::c::last_error(); }

const char* kiln_last_error_message() { return kiln::c::last_error().message; }
