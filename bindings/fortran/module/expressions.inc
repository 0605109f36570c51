! The variables of the algorithms' expressions, and the operations of their reductions.
module kiln_expressions
    use kiln_calls
    use kiln_arguments
    implicit none
    private
    public :: kiln_input, kiln_operation, kiln_operation_sum, kiln_operation_product, &
            kiln_operation_minimum, kiln_operation_maximum
    public :: list_inputs, c_operation_of

    !> A variable: kiln_input("a", kiln_arg(2.0)) is one value at every index, and
    !> kiln_input("x", kiln_arg(buffer)) is the buffer's element at each.
    type :: kiln_input
        private
        character(kind=c_char) :: name(64) = c_null_char
        type(kiln_argument) :: value
    end type
    interface kiln_input
        module procedure named_input
    end interface

    type, bind(c), public :: c_input
        type(c_ptr) :: name
        type(c_argument) :: value
    end type

    !> How to combine two values, in OpenCL C: kiln_operation("a | b", "0", commutes=.true.). The
    !> second is the value that leaves any other unchanged. Where none is given, it is the sum.
    type :: kiln_operation
        private
        !> Null for one of the application's own.
        type(c_ptr) :: predefined = c_null_ptr
        character(kind=c_char), allocatable :: expression(:), identity(:)
        logical :: commutes = .false.
    end type
    interface kiln_operation
        module procedure own_operation
    end interface

    type, bind(c), public :: c_operation
        type(c_ptr) :: expression = c_null_ptr, identity = c_null_ptr
        integer(c_int32_t) :: commutes = 0
    end type

    interface
        type(c_ptr) function c_operation_sum() bind(c, name="kiln_operation_sum")
            import
        end function
        type(c_ptr) function c_operation_product() bind(c, name="kiln_operation_product")
            import
        end function
        type(c_ptr) function c_operation_minimum() bind(c, name="kiln_operation_minimum")
            import
        end function
        type(c_ptr) function c_operation_maximum() bind(c, name="kiln_operation_maximum")
            import
        end function
    end interface

contains

    !> A name of more than 63 characters is left empty, which every algorithm refuses.
    type(kiln_input) function named_input(name, value) result(input)
        character(*), intent(in) :: name
        type(kiln_argument), intent(in) :: value
        if (len_trim(name) < size(input%name)) input%name(:len_trim(name) + 1) = c_text(name)
        input%value = value
    end function

    !> The inputs as C takes them. That points into `inputs`, which must be a target.
    subroutine list_inputs(inputs, list)
        type(kiln_input), intent(in), optional, target :: inputs(:)
        type(c_input), allocatable, intent(out) :: list(:)
        integer :: i, count
        count = 0
        if (present(inputs)) count = size(inputs)
        allocate (list(count))
        do i = 1, count
            list(i)%name = c_loc(inputs(i)%name)
            list(i)%value = c_argument_of(inputs(i)%value)
        end do
    end subroutine

    type(kiln_operation) function own_operation(expression, identity, commutes) result(operation)
        character(*), intent(in) :: expression, identity
        logical, intent(in), optional :: commutes
        allocate (operation%expression, source=c_text(expression))
        allocate (operation%identity, source=c_text(identity))
        if (present(commutes)) operation%commutes = commutes
    end function

    !> The sum.
    type(kiln_operation) function kiln_operation_sum() result(operation)
        operation%predefined = c_operation_sum()
    end function

    !> The product.
    type(kiln_operation) function kiln_operation_product() result(operation)
        operation%predefined = c_operation_product()
    end function

    !> The minimum, which ignores NaNs.
    type(kiln_operation) function kiln_operation_minimum() result(operation)
        operation%predefined = c_operation_minimum()
    end function

    !> The maximum, likewise.
    type(kiln_operation) function kiln_operation_maximum() result(operation)
        operation%predefined = c_operation_maximum()
    end function

    !> An operation as C takes it. That points into `operation`, which must be a target.
    type(c_operation) function c_operation_of(operation) result(made)
        type(kiln_operation), intent(in), optional, target :: operation
        type(c_operation), pointer :: predefined
        if (.not. present(operation)) then
            call c_f_pointer(c_operation_sum(), predefined)
            made = predefined
        else if (c_associated(operation%predefined)) then
            call c_f_pointer(operation%predefined, predefined)
            made = predefined
        else if (allocated(operation%expression)) then
            made%expression = c_loc(operation%expression)
            made%identity = c_loc(operation%identity)
            if (operation%commutes) made%commutes = 1
        end if
    end function
end module
