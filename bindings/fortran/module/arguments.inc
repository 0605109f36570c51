! The arguments and the range of a launch.
module kiln_arguments
    use kiln_calls
    use kiln_handles
    use kiln_types
    implicit none
    private
    public :: kiln_arg, kiln_arg_local, kiln_arg_sampler, kiln_arg_null, kiln_range
    public :: argument_of_bytes, c_argument_of, is_range

    !> The values of C's kiln_argument_kind.
    integer(c_int32_t), parameter :: is_value = 2, is_buffer = 3, is_local = 4, is_image = 5, &
            is_sampler = 6, is_null = 7
    !> The most bytes that OpenCL promises for all arguments of a launch.
    integer, parameter :: largest_value = 1024

    type, bind(c), public :: c_argument
        integer(c_int32_t) :: kind = 0, type = 0
        type(c_ptr) :: pointer = c_null_ptr
        integer(c_int64_t) :: bits = 0
    end type

    !> One argument; see kiln_arg. It holds a copy of a value.
    type, public :: kiln_argument
        private
        type(c_argument) :: c
        integer(c_int8_t) :: bytes(largest_value)
    end type

    type, bind(c), public :: c_range
        integer(c_size_t) :: dimensions = 0, global(3) = 0, local(3) = 0, offset(3) = 0
        integer(c_size_t) :: shared_memory = 0
    end type

    !> The work-items of a launch: kiln_range(shape(field), local=[16, 16]). `local` and `offset`
    !> have as many elements as `global`. `shared_memory` is in bytes, for CUDA C++.
    type :: kiln_range
        private
        type(c_range) :: c
        logical :: is_uneven = .false.
    end type
    interface kiln_range
        module procedure range_of_int32, range_of_int64
    end interface

    !> Makes an argument of a buffer, an image, or a value of a given type. kiln_arrays adds
    !> numbers, and short arrays of them as vectors.
    interface kiln_arg
        module procedure buffer_argument, image_argument, any_value_argument
    end interface

contains

    type(kiln_argument) function buffer_argument(value) result(argument)
        type(kiln_buffer), intent(in) :: value
        argument%c = c_argument(is_buffer, pointer=value%c)
    end function

    type(kiln_argument) function image_argument(value) result(argument)
        type(kiln_image), intent(in) :: value
        argument%c = c_argument(is_image, pointer=value%c)
    end function

    !> For a derived type, or an integer that stands for an unsigned one.
    type(kiln_argument) function any_value_argument(value, type, stat, errmsg) result(argument)
        type(*), intent(in), target :: value(..)
        integer, intent(in) :: type
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        if (present(stat)) stat = KILN_OK
        if (rank(value) /= 0) then
            call refuse("kiln_arg takes a type only with a scalar", stat, errmsg)
        else if (size_of_type(type) > largest_value) then
            call refuse("a value can't have more than 1024 bytes; pass it in a buffer", stat, &
                    errmsg)
        else if (has_elements_of(value, type, stat, errmsg)) then
            argument = argument_of_bytes(type, c_loc(value), int(size_of_type(type)))
        end if
    end function

    !> A copy of the `count` bytes at `address`, as a `type`.
    type(kiln_argument) function argument_of_bytes(type, address, count) result(argument)
        integer, intent(in) :: type, count
        type(c_ptr), intent(in) :: address
        integer(c_int8_t), pointer, contiguous :: bytes(:)
        argument%c = c_argument(is_value, int(type, c_int32_t))
        call c_f_pointer(address, bytes, [count])
        argument%bytes(:count) = bytes
    end function

    !> Local memory for `count` elements in each work-group.
    type(kiln_argument) function kiln_arg_local(type, count) result(argument)
        integer, intent(in) :: type, count
        argument%c = c_argument(is_local, int(type, c_int32_t), bits=count)
    end function

    !> A sampler, such as KILN_SAMPLER_CLAMP + KILN_SAMPLER_LINEAR.
    type(kiln_argument) function kiln_arg_sampler(sampler) result(argument)
        integer, intent(in) :: sampler
        argument%c = c_argument(is_sampler, bits=sampler)
    end function

    !> A null pointer.
    type(kiln_argument) function kiln_arg_null() result(argument)
        argument%c = c_argument(is_null)
    end function

    !> An argument as C takes it. That points into `argument`, which must be a target.
    type(c_argument) function c_argument_of(argument)
        type(kiln_argument), intent(in), target :: argument
        c_argument_of = argument%c
        if (argument%c%kind == is_value) c_argument_of%pointer = c_loc(argument%bytes)
    end function

    type(kiln_range) function range_of_int64(global, local, offset, shared_memory) result(range)
        integer(c_int64_t), intent(in) :: global(:)
        integer(c_int64_t), intent(in), optional :: local(:), offset(:)
        integer, intent(in), optional :: shared_memory
        range%c%dimensions = size(global)
        call set(range%c%global, global)
        if (present(local)) call set(range%c%local, local)
        if (present(offset)) call set(range%c%offset, offset)
        if (present(shared_memory)) range%c%shared_memory = shared_memory
    contains
        subroutine set(sizes, given)
            integer(c_size_t), intent(inout) :: sizes(3)
            integer(c_int64_t), intent(in) :: given(:)
            if (size(given) /= size(global)) range%is_uneven = .true.
            if (size(given) <= 3) sizes(:size(given)) = given
        end subroutine
    end function

    type(kiln_range) function range_of_int32(global, local, offset, shared_memory) result(range)
        integer(c_int32_t), intent(in) :: global(:)
        integer(c_int32_t), intent(in), optional :: local(:), offset(:)
        integer, intent(in), optional :: shared_memory
        integer(c_int64_t), allocatable :: wide_local(:), wide_offset(:)
        if (present(local)) allocate (wide_local, source=int(local, c_int64_t))
        if (present(offset)) allocate (wide_offset, source=int(offset, c_int64_t))
        range = range_of_int64(int(global, c_int64_t), wide_local, wide_offset, shared_memory)
    end function

    !> Reads a kiln_range, or a number of work-items. It fails, and is false, for anything else.
    logical function is_range(given, range, stat, errmsg)
        class(*), intent(in) :: given
        type(c_range), intent(out) :: range
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        select type (given)
        type is (kiln_range)
            range = given%c
            is_range = .not. given%is_uneven
            if (is_range) return
            call refuse("'local' and 'offset' must have as many elements as 'global'", stat, errmsg)
        class default
            range%dimensions = 1
            is_range = is_count(given, "range", range%global(1), stat, errmsg)
        end select
    end function
end module
