! Vectors and derived types, as elements of buffers and as arguments.
module kiln_types
    use kiln_calls
    implicit none
    private
    public :: kiln_vector, kiln_type_struct, kiln_type_array, has_elements_of, size_of_type

    !> A component of a derived type: kiln_field("mass", c_loc(body%mass), KILN_FLOAT32).
    type, public :: kiln_field
        character(63) :: name
        type(c_ptr) :: address
        integer :: type
    end type

    type, bind(c) :: c_field
        type(c_ptr) :: name
        integer(c_size_t) :: offset
        integer(c_int32_t) :: type
    end type
    type, bind(c) :: c_type_info
        integer(c_size_t) :: struct_size
        type(c_ptr) :: name
        integer(c_size_t) :: size
    end type

    interface
        integer(c_int32_t) function c_type_struct(size, fields, count, type) &
                bind(c, name="kiln_type_struct")
            import
            integer(c_size_t), value :: size, count
            type(c_field), intent(in) :: fields(*)
            integer(c_int32_t), intent(out) :: type
        end function
        integer(c_int32_t) function c_type_array(element, count, type) &
                bind(c, name="kiln_type_array")
            import
            integer(c_int32_t), value :: element
            integer(c_size_t), value :: count
            integer(c_int32_t), intent(out) :: type
        end function
        integer(c_int32_t) function c_type_get_info(type, info) bind(c, name="kiln_type_get_info")
            import
            integer(c_int32_t), value :: type
            type(c_ptr), intent(out) :: info
        end function
        integer(c_int32_t) function c_fortran_element_size(array, size) &
                bind(c, name="kiln_fortran_element_size")
            import
            type(*), intent(in) :: array(..)
            integer(c_size_t), intent(out) :: size
        end function
    end interface

contains

    !> A vector of 2, 3, 4, 8 or 16 lanes. Three lanes take up four.
    pure integer function kiln_vector(scalar, lanes)
        integer, intent(in) :: scalar, lanes
        kiln_vector = 0
        if (lanes >= 2 .and. lanes <= 16) kiln_vector = scalar + 256*lanes
    end function

    !> The type of `sample`, which is a variable of a bind(c) derived type, and a target. With
    !> `fields`, which are those of `sample`, a launch checks each against the kernel's struct, and
    !> the algorithms' expressions can use them. Without, only the size is checked.
    subroutine kiln_type_struct(sample, type, fields, stat, errmsg)
        type(*), intent(in), target :: sample(..)
        integer, intent(out) :: type
        type(kiln_field), intent(in), optional :: fields(:)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        character(kind=c_char), allocatable, target :: names(:, :)
        type(c_field), allocatable :: members(:)
        integer(c_size_t) :: bytes
        integer(c_int32_t) :: made, status
        integer :: count, i
        count = 0
        if (present(fields)) count = size(fields)
        allocate (members(count))
        allocate (names(64, count), source=c_null_char)
        do i = 1, count
            names(:len_trim(fields(i)%name) + 1, i) = c_text(fields(i)%name)
            members(i)%name = c_loc(names(1, i))
            members(i)%offset = transfer(fields(i)%address, bytes) - transfer(c_loc(sample), bytes)
            members(i)%type = int(fields(i)%type, c_int32_t)
        end do
        made = 0
        status = c_fortran_element_size(sample, bytes)
        if (status == KILN_OK) status = c_type_struct(bytes, members, int(count, c_size_t), made)
        type = made
        call report(status, stat, errmsg)
    end subroutine

    !> An array of `count` elements, for a field.
    subroutine kiln_type_array(element, count, type, stat, errmsg)
        integer, intent(in) :: element, count
        integer, intent(out) :: type
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: made
        call report(c_type_array(int(element, c_int32_t), int(count, c_size_t), made), stat, errmsg)
        type = made
    end subroutine

    !> The bytes in a type; 0 if it is none.
    integer(c_size_t) function size_of_type(type)
        integer, intent(in) :: type
        type(c_ptr) :: address
        type(c_type_info), pointer :: info
        size_of_type = 0
        if (c_type_get_info(int(type, c_int32_t), address) /= KILN_OK) return
        call c_f_pointer(address, info)
        size_of_type = info%size
    end function

    !> Whether each element of an array has the size of that type. If not, it fails.
    logical function has_elements_of(array, type, stat, errmsg)
        type(*), intent(in) :: array(..)
        integer, intent(in) :: type
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_size_t) :: given, wanted
        character(100) :: message
        wanted = size_of_type(type)
        has_elements_of = c_fortran_element_size(array, given) == KILN_OK
        has_elements_of = has_elements_of .and. given == wanted .and. wanted /= 0
        if (has_elements_of) return
        if (wanted == 0) then
            write (message, "(a, i0, a)") "'type' is ", type, ", which is no type of Kiln's"
        else
            write (message, "(2(a, i0))") "an element has ", given, " bytes; 'type' has ", wanted
        end if
        call refuse(trim(message), stat, errmsg)
    end function
end module
