! How the other modules call C: strings, counts and failures.
!
! They avoid two faults of gfortran. Each function of C has an interface body of its own, since with
! `procedure(interface)` a second call passes VALUE arguments by reference. And no function returns
! a string of deferred length, since that length is kept in a variable which all threads share.
module kiln_calls
    use, intrinsic :: iso_c_binding
    use kiln_constants
    implicit none

    interface
        type(c_ptr) function c_last_error_message() bind(c, name="kiln_last_error_message")
            import
        end function
        integer(c_size_t) function c_strlen(text) bind(c, name="strlen")
            import
            type(c_ptr), value :: text
        end function
    end interface

contains

    !> A string for C.
    pure function c_text(text)
        character(*), intent(in) :: text
        character(kind=c_char) :: c_text(len_trim(text) + 1)
        c_text = transfer(trim(text)//c_null_char, c_null_char, size(c_text))
    end function

    !> The same for one that may be left out. `made` then stays unallocated, and so is left out too.
    pure subroutine optional_c_text(text, made)
        character(*), intent(in), optional :: text
        character(kind=c_char), allocatable, intent(out) :: made(:)
        if (present(text)) allocate (made, source=c_text(text))
    end subroutine

    !> Copies a string from C.
    subroutine read_text(address, text)
        type(c_ptr), intent(in) :: address
        character(:), allocatable, intent(out) :: text
        character(kind=c_char), pointer :: characters(:)
        call c_f_pointer(address, characters, [c_strlen(address)])
        allocate (character(size(characters)) :: text)
        if (len(text) > 0) text(:) = transfer(characters, text)
    end subroutine

    !> Passes on the status of a call of C.
    subroutine report(status, stat, errmsg)
        integer(c_int32_t), intent(in) :: status
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        character(:), allocatable :: message
        if (present(stat)) stat = status
        if (status == KILN_OK) return
        call read_text(c_last_error_message(), message)
        call deliver(message, present(stat), errmsg)
    end subroutine

    !> Fails for an argument that can't be handed to C.
    subroutine refuse(message, stat, errmsg)
        character(*), intent(in) :: message
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        if (present(stat)) stat = KILN_ERROR_INVALID_ARGUMENT
        call deliver(message, present(stat), errmsg)
    end subroutine

    subroutine deliver(message, has_stat, errmsg)
        character(*), intent(in) :: message
        logical, intent(in) :: has_stat
        character(*), intent(inout), optional :: errmsg
        if (.not. has_stat) error stop message
        if (present(errmsg)) errmsg = message
    end subroutine

    !> Whether an optional handle that was given isn't null, which C would take as left out. If it
    !> is, this fails.
    logical function is_set(handle, name, stat, errmsg)
        type(c_ptr), intent(in) :: handle
        character(*), intent(in) :: name
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        is_set = c_associated(handle)
        if (is_set) return
        if (present(stat)) stat = KILN_ERROR_INVALID_HANDLE
        call deliver("'"//name//"' is null", present(stat), errmsg)
    end function

    !> Reads an integer of any kind into `count`. It fails, and is false, for anything else.
    logical function is_count(value, name, count, stat, errmsg)
        class(*), intent(in) :: value
        character(*), intent(in) :: name
        integer(c_size_t), intent(out) :: count
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        select type (value)
        type is (integer(c_int8_t))
            count = value
        type is (integer(c_int16_t))
            count = value
        type is (integer(c_int32_t))
            count = value
        type is (integer(c_int64_t))
            count = value
        class default
            count = -1
        end select
        is_count = count >= 0
        if (.not. is_count) call refuse("'"//name//"' must be an integer of 0 or more", stat, &
                errmsg)
    end function
end module
