! A compiler's diagnostics and a checked run's findings, as data.
module kiln_errors
    use kiln_calls
    implicit none
    private
    public :: kiln_last_error

    !> One message from a compiler. A line or column of 0 is unknown.
    type, public :: kiln_diagnostic
        integer :: severity = KILN_SEVERITY_ERROR, line = 0, column = 0
        character(:), allocatable :: file, message
    end type

    !> One mistake that a checked run found. `index` counts from 0, as in the kernel.
    type, public :: kiln_check_finding
        integer :: check = 0, line = 0, column = 0
        character(:), allocatable :: file, message, kernel, variable
        integer(c_int64_t) :: index = 0, size = 0
    end type

    !> A failure. Its message is whole, where `errmsg` may be too short for it.
    type, public :: kiln_error
        integer :: status = KILN_OK
        character(:), allocatable :: message, log
        type(kiln_diagnostic), allocatable :: diagnostics(:)
        type(kiln_check_finding), allocatable :: findings(:)
    end type

    ! The structs of C, up to the last member that is read here.
    type, bind(c) :: c_diagnostic
        integer(c_size_t) :: struct_size
        type(c_ptr) :: file
        integer(c_size_t) :: line, column
        type(c_ptr) :: message, source_line, rendered, include_chain
        integer(c_size_t) :: include_count
        integer(c_int32_t) :: severity
    end type
    type, bind(c) :: c_check_finding
        integer(c_size_t) :: struct_size
        type(c_ptr) :: message, rendered, file
        integer(c_size_t) :: line, column
        type(c_ptr) :: kernel, variable
        integer(c_int64_t) :: index
        integer(c_size_t) :: size, work_item(3), other_items
        type(c_ptr) :: other_file
        integer(c_size_t) :: other_line, other_column
        integer(c_int32_t) :: check
    end type
    type, bind(c) :: c_error
        integer(c_size_t) :: struct_size
        integer(c_int32_t) :: status, native_code
        type(c_ptr) :: message, function, backend, log, diagnostics
        integer(c_size_t) :: diagnostic_count
        type(c_ptr) :: dependencies
        integer(c_size_t) :: dependency_count
        type(c_ptr) :: findings
        integer(c_size_t) :: finding_count
    end type

    interface
        type(c_ptr) function c_last_error() bind(c, name="kiln_last_error")
            import
        end function
    end interface

contains

    !> A copy of the last failure of the library on this thread. An argument that this module
    !> refuses itself, such as a negative count, is only told by `stat` and `errmsg`.
    subroutine kiln_last_error(error)
        type(kiln_error), intent(out) :: error
        type(c_error), pointer :: given
        type(c_ptr), pointer :: items(:)
        integer :: i
        call c_f_pointer(c_last_error(), given)
        error%status = given%status
        call read_text(given%message, error%message)
        call read_text(given%log, error%log)
        allocate (error%diagnostics(given%diagnostic_count), error%findings(given%finding_count))
        do i = 1, size(error%diagnostics)
            call c_f_pointer(given%diagnostics, items, [given%diagnostic_count])
            call read_diagnostic(items(i), error%diagnostics(i))
        end do
        do i = 1, size(error%findings)
            call c_f_pointer(given%findings, items, [given%finding_count])
            call read_finding(items(i), error%findings(i))
        end do
    end subroutine

    subroutine read_diagnostic(address, diagnostic)
        type(c_ptr), intent(in) :: address
        type(kiln_diagnostic), intent(inout) :: diagnostic
        type(c_diagnostic), pointer :: given
        call c_f_pointer(address, given)
        diagnostic%severity = given%severity
        diagnostic%line = int(given%line)
        diagnostic%column = int(given%column)
        call read_text(given%file, diagnostic%file)
        call read_text(given%message, diagnostic%message)
    end subroutine

    subroutine read_finding(address, finding)
        type(c_ptr), intent(in) :: address
        type(kiln_check_finding), intent(inout) :: finding
        type(c_check_finding), pointer :: given
        call c_f_pointer(address, given)
        finding%check = given%check
        finding%line = int(given%line)
        finding%column = int(given%column)
        finding%index = given%index
        finding%size = given%size
        call read_text(given%file, finding%file)
        call read_text(given%message, finding%message)
        call read_text(given%kernel, finding%kernel)
        call read_text(given%variable, finding%variable)
    end subroutine
end module
