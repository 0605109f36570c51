! The smallest whole program in Fortran: it builds saxpy.cl, and computes y += a * x on a device.
program saxpy_sample
    use kiln
    implicit none
    real :: xs(4) = [1, 2, 3, 4], ys(4) = 1
    type(kiln_runtime) :: runtime
    type(kiln_device) :: device
    type(kiln_program) :: program
    type(kiln_kernel) :: saxpy
    type(kiln_queue) :: queue
    type(kiln_buffer) :: x, y

    call kiln_runtime_create(runtime)
    call kiln_runtime_get_device(runtime, device)
    call kiln_device_build_file(device, "saxpy.cl", program)
    call kiln_program_get_kernel(program, "saxpy", saxpy)

    call kiln_device_get_queue(device, queue)
    call kiln_buffer_create_from(queue, xs, x)
    call kiln_buffer_create_from(queue, ys, y)
    call kiln_queue_launch(queue, saxpy, size(xs), [kiln_arg(2.0), kiln_arg(x), kiln_arg(y)])
    call kiln_queue_download(queue, y, ys)
    print "(a, *(1x, f3.1))", "2 * x + 1:", ys

    call kiln_release(x)
    call kiln_release(y)
    call kiln_release(queue)
    call kiln_release(saxpy)
    call kiln_release(program)
    call kiln_release(device)
    call kiln_release(runtime)
end program
