! What a test of the Fortran module is written with. A call with no `stat` that fails ends the run.
module harness
    use, intrinsic :: iso_c_binding
    use kiln
    implicit none

    !> What the tests run on. `program` is built from kernels.cl.
    type(kiln_runtime) :: runtime
    type(kiln_device) :: device
    type(kiln_device_info) :: info
    type(kiln_queue) :: queue
    type(kiln_program) :: program

    !> For the calls that are meant to fail.
    integer :: stat
    character(300) :: errmsg = ""

    integer :: passed = 0, failed = 0, skipped = 0, all_checks = 0
    character(100), private :: running
    integer, private :: checks, wrong, kept_count = 0
    logical, private :: was_skipped
    type(kiln_buffer), private :: kept(100)

    abstract interface
        subroutine test_body()
        end subroutine
    end interface

contains

    !> A test fails too if it checks nothing, or leaves a handle that it didn't give to `keep`.
    subroutine run(name, body)
        character(*), intent(in) :: name
        procedure(test_body) :: body
        integer :: handles, i
        running = name//" on "//info%selector
        checks = 0
        wrong = 0
        was_skipped = .false.
        handles = kiln_handle_count()
        call body()
        do i = 1, kept_count
            call kiln_release(kept(i))
        end do
        kept_count = 0
        call check(checks > 0 .or. was_skipped, "it checks something")
        call check(kiln_handle_count() == handles, "it leaves no handle")
        all_checks = all_checks + checks
        if (wrong > 0) then
            failed = failed + 1
        else if (was_skipped) then
            skipped = skipped + 1
        else
            passed = passed + 1
        end if
    end subroutine

    subroutine check(holds, what)
        logical, intent(in) :: holds
        character(*), intent(in) :: what
        checks = checks + 1
        if (holds) return
        wrong = wrong + 1
        print "(4a)", "FAILED: ", trim(running), ": ", what
    end subroutine

    !> The last call has set `stat` to that status, and has put `words` in `errmsg`.
    subroutine check_failure(status, words)
        integer, intent(in) :: status
        character(*), intent(in) :: words
        call check(stat == status .and. index(errmsg, words) > 0, &
                "'"//words//"' in: "//trim(errmsg))
        errmsg = ""
    end subroutine

    subroutine skip(reason)
        character(*), intent(in) :: reason
        was_skipped = .true.
        print "(4a)", "SKIPPED: ", trim(running), ": ", reason
    end subroutine

    !> Releases the handle when the test has ended.
    subroutine keep(handle)
        class(kiln_handle), intent(in) :: handle
        kept_count = kept_count + 1
        kept(kept_count)%c = handle%c
    end subroutine

    !> A new buffer that is kept.
    type(kiln_buffer) function ints(values)
        integer, intent(in) :: values(:)
        call kiln_buffer_create_from(queue, values, ints)
        call keep(ints)
    end function

    !> The same with the values as reals.
    type(kiln_buffer) function reals(values)
        integer, intent(in) :: values(:)
        call kiln_buffer_create_from(queue, real(values), reals)
        call keep(reals)
    end function

    !> A kernel of kernels.cl, which is kept.
    type(kiln_kernel) function kernel(name)
        character(*), intent(in) :: name
        call kiln_program_get_kernel(program, name, kernel)
        call keep(kernel)
    end function

    !> A buffer of integers or of reals holds these values.
    subroutine check_holds(buffer, wanted, what)
        type(kiln_buffer), intent(in) :: buffer
        integer, intent(in) :: wanted(:)
        character(*), intent(in) :: what
        integer :: whole(size(wanted)), type
        real :: got(size(wanted))
        call kiln_memory_get_type(buffer, type)
        if (type == KILN_INT32) then
            call kiln_queue_download(queue, buffer, whole)
            call check(all(whole == wanted), what)
        else
            call kiln_queue_download(queue, buffer, got)
            call check(all(abs(got - wanted) < 1e-4), what)
        end if
    end subroutine
end module
