! usage: kiln-fortran-tests [arrays | unhandled]
! With `arrays` it runs only those tests. With `unhandled`, it makes a call that fails with no
! `stat`.
program main
    use harness
    use array_test, only: run_array_tests
    use launch_test, only: run_launch_tests
    use build_test, only: run_build_tests
    use algorithm_test, only: run_algorithm_tests
    use kiln_calls, only: read_text
    implicit none

    ! From ../c.
    interface
        subroutine enter_test_folder() bind(c)
        end subroutine
        integer(c_size_t) function get_tested_devices(runtime, devices, capacity) bind(c)
            import
            type(c_ptr), value :: runtime
            type(c_ptr), intent(out) :: devices(*)
            integer(c_size_t), value :: capacity
        end function
        type(c_ptr) function test_kernels() bind(c)
            import
        end function
    end interface
    character(20) :: choice

    call get_command_argument(1, choice)
    if (choice == "unhandled") then
        call kiln_queue_finish(queue)
        print "(a)", "FAILED: the program went on"
    else
        call run_on_each_device()
        print "(4(i0, a))", passed, " passed with ", all_checks, " checks, ", &
                failed, " failed, ", skipped, " skipped"
        if (failed > 0 .or. passed == 0) error stop 1
    end if

contains

    subroutine run_on_each_device()
        type(c_ptr) :: devices(64)
        character(:), allocatable :: kernels
        integer(c_size_t) :: count, i
        call enter_test_folder()
        call read_text(test_kernels(), kernels)
        call kiln_runtime_create(runtime)
        count = get_tested_devices(runtime%c, devices, size(devices, kind=c_size_t))
        do i = 1, count
            device%c = devices(i)
            call kiln_device_get_info(device, info)
            print "(3a)", info%selector, ": ", info%name
            call kiln_device_get_queue(device, queue)
            call kiln_device_build_text(device, kernels, program)
            call run_array_tests()
            if (choice /= "arrays") call run_launch_tests()
            ! Most of their time goes to compiling, and which function of C a procedure reaches
            ! doesn't depend on the device.
            if (choice /= "arrays" .and. i == count) then
                call run_build_tests()
                call run_algorithm_tests()
            end if
            call kiln_release(program)
            call kiln_release(queue)
            call kiln_release(device)
        end do
        call kiln_release(runtime)
    end subroutine
end program
