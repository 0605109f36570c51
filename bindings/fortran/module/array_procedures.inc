! The body of each module in arrays.inc. That has set `element`, and has given its Fortran type to
! the names that start with "a".
!
! The compiler packs a section with gaps for a `contiguous` argument, and unpacks it afterwards.
    private
    public :: kiln_buffer_create_from, kiln_queue_upload, kiln_queue_download, &
            kiln_host_buffer_pin, kiln_memory_get_data, kiln_arg

    interface kiln_buffer_create_from
        module procedure buffer_from
    end interface
    interface kiln_queue_upload
        module procedure upload
    end interface
    interface kiln_queue_download
        module procedure download
    end interface
    interface kiln_host_buffer_pin
        module procedure pin
    end interface
    interface kiln_memory_get_data
        module procedure point_at
    end interface
    interface kiln_arg
        module procedure scalar_argument, vector_argument
    end interface

contains

    subroutine buffer_from(queue, array, buffer, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        target :: array(..)
        intent(in) :: array
        contiguous :: array
        type(kiln_buffer), intent(out) :: buffer
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call buffer_from_elements(queue, array, element, buffer, stat, errmsg)
    end subroutine

    subroutine upload(queue, array, to, box, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        target :: array(..)
        intent(in) :: array
        contiguous :: array
        class(kiln_handle), intent(in) :: to
        type(kiln_box), intent(in), optional :: box
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call upload_elements(queue, array, to, element, box, stat, errmsg)
    end subroutine

    subroutine download(queue, from, array, box, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        class(kiln_handle), intent(in) :: from
        target :: array(..)
        intent(inout) :: array
        contiguous :: array
        type(kiln_box), intent(in), optional :: box
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call download_elements(queue, from, array, element, box, stat, errmsg)
    end subroutine

    subroutine pin(queue, array, buffer, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        dimension :: array(..)
        pointer :: array
        intent(in) :: array
        contiguous :: array
        type(kiln_host_buffer), intent(out) :: buffer
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call pin_elements(queue, array, element, buffer, stat, errmsg)
    end subroutine

    subroutine point_at(memory, array, stat, errmsg)
        class(kiln_handle), intent(in) :: memory
        pointer :: array(:)
        intent(out) :: array
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        target :: an_empty_array(0)
        save :: an_empty_array
        type(c_ptr) :: start
        integer(c_size_t) :: count
        call find_elements(memory, element, start, count, stat, errmsg)
        array => an_empty_array
        if (c_associated(start)) call c_f_pointer(start, array, [count])
    end subroutine

    type(kiln_argument) function scalar_argument(a_scalar) result(made)
        target :: a_scalar
        intent(in) :: a_scalar
        made = argument_of_bytes(element, c_loc(a_scalar), storage_size(a_scalar)/8)
    end function

    !> With a size that no vector has, it gets no type, which every call refuses.
    type(kiln_argument) function vector_argument(array) result(made)
        dimension :: array(:)
        intent(in) :: array
        target :: all_lanes(16)
        all_lanes = transfer([integer(c_int64_t) :: spread(0, 1, 32)], all_lanes, 16)
        if (size(array) <= 16) all_lanes(:size(array)) = array
        made = argument_of_bytes(kiln_vector(element, size(array)), c_loc(all_lanes), &
                16*(storage_size(array)/8))
    end function
