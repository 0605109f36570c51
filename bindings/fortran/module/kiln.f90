! Kiln for Fortran 2018: `use kiln`. Compile this one file with your own compiler, and link
! libkiln-c.
!
! Each procedure does what the function of its name in <kiln/kiln.h> does, and its comment says
! where it differs. These rules hold for all:
! - Results come after what is needed, and optional arguments after those.
! - With `stat`, that is set to KILN_OK or to the status of a failure, and `errmsg` gets the message
!   of a failure. Without `stat`, a failure is an error stop with the message.
! - Trailing blanks of a string are ignored.

! In dependency order: each may use only those above it.
include "constants.inc"
include "calls.inc"
include "errors.inc"
include "handles.inc"
include "types.inc"
include "devices.inc"
include "programs.inc"
include "arguments.inc"
include "memory.inc"
include "arrays.inc"
include "queues.inc"
include "expressions.inc"
include "algorithms.inc"

module kiln
    use kiln_constants
    use kiln_errors
    use kiln_handles
    use kiln_types, only: kiln_field, kiln_vector, kiln_type_struct, kiln_type_array
    use kiln_devices
    use kiln_programs
    use kiln_arguments, only: kiln_argument, kiln_arg, kiln_arg_local, kiln_arg_sampler, &
                              kiln_arg_null, kiln_range
    use kiln_memory
    use kiln_arrays
    use kiln_queues
    use kiln_expressions, only: kiln_input, kiln_operation, kiln_operation_sum, &
                                kiln_operation_product, kiln_operation_minimum, &
                                kiln_operation_maximum
    use kiln_algorithms
    implicit none
    private :: upload_elements, download_elements, buffer_from_elements, pin_elements, find_elements
end module
