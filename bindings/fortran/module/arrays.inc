! The transfers and arguments of each intrinsic type that kernels have. Fortran has no templates, so
! each module includes the same procedures, which take their type from its IMPLICIT statement.

!> What each of them uses.
module kiln_array_parts
    use kiln_calls
    use kiln_handles
    use kiln_types, only: kiln_vector
    use kiln_arguments, only: kiln_argument, argument_of_bytes
    use kiln_memory, only: kiln_box, upload_elements, download_elements, buffer_from_elements, &
            pin_elements, find_elements
    implicit none
end module

module kiln_arrays_of_int8
    use kiln_array_parts
    implicit integer(c_int8_t) (a)
    integer, parameter :: element = KILN_INT8
    include "array_procedures.inc"
end module

module kiln_arrays_of_int16
    use kiln_array_parts
    implicit integer(c_int16_t) (a)
    integer, parameter :: element = KILN_INT16
    include "array_procedures.inc"
end module

module kiln_arrays_of_int32
    use kiln_array_parts
    implicit integer(c_int32_t) (a)
    integer, parameter :: element = KILN_INT32
    include "array_procedures.inc"
end module

module kiln_arrays_of_int64
    use kiln_array_parts
    implicit integer(c_int64_t) (a)
    integer, parameter :: element = KILN_INT64
    include "array_procedures.inc"
end module

module kiln_arrays_of_float32
    use kiln_array_parts
    implicit real(c_float) (a)
    integer, parameter :: element = KILN_FLOAT32
    include "array_procedures.inc"
end module

module kiln_arrays_of_float64
    use kiln_array_parts
    implicit real(c_double) (a)
    integer, parameter :: element = KILN_FLOAT64
    include "array_procedures.inc"
end module

module kiln_arrays_of_complex32
    use kiln_array_parts
    implicit complex(c_float_complex) (a)
    integer, parameter :: element = KILN_COMPLEX_FLOAT32
    include "array_procedures.inc"
end module

module kiln_arrays_of_complex64
    use kiln_array_parts
    implicit complex(c_double_complex) (a)
    integer, parameter :: element = KILN_COMPLEX_FLOAT64
    include "array_procedures.inc"
end module

module kiln_arrays_of_bool
    use kiln_array_parts
    implicit logical(c_bool) (a)
    integer, parameter :: element = KILN_BOOL
    include "array_procedures.inc"
end module

module kiln_arrays
    use kiln_arrays_of_int8
    use kiln_arrays_of_int16
    use kiln_arrays_of_int32
    use kiln_arrays_of_int64
    use kiln_arrays_of_float32
    use kiln_arrays_of_float64
    use kiln_arrays_of_complex32
    use kiln_arrays_of_complex64
    use kiln_arrays_of_bool
    implicit none
end module
