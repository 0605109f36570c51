! Launches, events, tasks and graphs.
module launch_test
    use harness
    implicit none

    !> Adds its step to a total, and ends with its outcome.
    type, extends(kiln_task) :: adder
        integer, pointer :: total
        integer :: step, outcome
    contains
        procedure :: run => add
    end type

contains

    subroutine run_launch_tests()
        call run("each kind of argument arrives", arguments)
        call run("a range has groups and an offset", ranges)
        call run("a launch that doesn't fit is refused", wrong_launches)
        call run("events order queues", events)
        call run("a task runs, and its failure reaches the next wait", tasks)
        call run("a graph is replayed with changed arguments", graphs)
    end subroutine

    subroutine arguments()
        integer(c_int64_t) :: got(7)
        complex :: turned(2)
        type(kiln_buffer) :: out
        call kiln_buffer_create(queue, KILN_INT64, size(got), out)
        call keep(out)
        call kiln_queue_launch(queue, kernel("scalars"), 1, [kiln_arg(out), kiln_arg(-5), &
                kiln_arg(-1, KILN_UINT32), kiln_arg(-2_c_int64_t**40), kiln_arg(7_c_int8_t), &
                kiln_arg(2.25d0), kiln_arg([3, 4]), kiln_arg_null()])
        call kiln_queue_download(queue, out, got)
        call check(all(got([1, 4, 5, 6, 7]) == [-5, 7, 9, 34, 1]), "small values")
        call check(got(2) == 2_c_int64_t**32 - 1 .and. got(3) == -2_c_int64_t**40, "large values")
        call kiln_buffer_create_from(queue, [(1., 2.), (3., 4.)], out)
        call keep(out)
        call kiln_queue_launch(queue, kernel("turn"), 2_c_int64_t, [kiln_arg(out), kiln_arg((0., &
                1.))])
        call kiln_queue_download(queue, out, turned)
        call check(all(abs(turned - [(-2, 1), (-4, 3)]) < 1e-6), "complex numbers")
    end subroutine

    subroutine ranges()
        type(kiln_buffer) :: out
        out = ints([1, 2, 3, 4])
        call kiln_queue_launch(queue, kernel("reverse_groups"), kiln_range([4_c_int64_t], &
                [2_c_int64_t]), [kiln_arg(out), kiln_arg_local(KILN_INT32, 2)])
        call check_holds(out, [2, 1, 4, 3], "local memory")
        call kiln_queue_launch(queue, kernel("places"), kiln_range([2, 2], [2, 1], offset=[0, &
                5]), [kiln_arg(out)])
        call check_holds(out, [250, 251, 260, 261], "two dimensions")
    end subroutine

    subroutine wrong_launches()
        type(kiln_kernel) :: saxpy, never_set
        type(kiln_argument) :: given(3)
        type(kiln_buffer) :: y
        saxpy = kernel("saxpy")
        y = reals([1, 1])
        given = [kiln_arg(2), kiln_arg(ints([3, 4])), kiln_arg(y)]
        call kiln_queue_launch(queue, saxpy, 2, given, stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "'x' is 'global const float*'")
        given(2) = kiln_arg(reals([3, 4]))
        call kiln_queue_launch(queue, saxpy, 2, given(:2), stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "saxpy")
        call kiln_queue_launch(queue, never_set, 2, given, stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_HANDLE, "'kernel' must be a kiln_kernel, but is null")
        call kiln_queue_launch(queue, saxpy, "2", given, stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "'range'")
        call kiln_queue_launch(queue, saxpy, kiln_range([-2]), given, stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_RANGE, "negative")
        call kiln_queue_launch(queue, saxpy, kiln_range([2, 1], [2]), given, stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "as many elements as 'global'")
        call kiln_queue_launch(queue, saxpy, kiln_range([2, 1, 1, 1]), given, stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "but has 4")
        call kiln_queue_launch(queue, saxpy, 2, [kiln_arg(spread(1., 1, 40)), given(2:)], stat, &
                errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "no kiln_type")
        errmsg = "as it was"
        call kiln_queue_launch(queue, saxpy, 2, given, stat, errmsg)
        call check(stat == KILN_OK .and. errmsg == "as it was", "a success leaves errmsg")
        call check_holds(y, [7, 9], "only the last launch has run")
    end subroutine

    subroutine events()
        type(kiln_queue) :: other
        type(kiln_event) :: start, end, stale
        type(kiln_buffer) :: total
        real(c_double) :: seconds
        logical :: is_done
        total = ints([0])
        call kiln_device_create_queue(device, other)
        call keep(other)
        call kiln_queue_record(other, start)
        call keep(start)
        call kiln_queue_launch(other, kernel("count"), 65536, [kiln_arg(total)])
        call kiln_queue_record(other, end)
        call kiln_queue_wait(queue, end)
        call check_holds(total, [65536], "the other queue's work")
        call kiln_event_wait(end)
        call kiln_event_is_done(end, is_done)
        call kiln_event_elapsed(start, end, seconds)
        call check(is_done .and. seconds > 0 .and. seconds < 100, "the time")
        stale = end
        call kiln_release(end)
        call kiln_release(end)
        call kiln_event_wait(stale, stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_HANDLE, "has been released")
    end subroutine

    subroutine add(self, stat)
        class(adder), intent(inout) :: self
        integer, intent(out) :: stat
        self%total = self%total + self%step
        stat = self%outcome
    end subroutine

    subroutine tasks()
        integer, target, save :: total
        type(adder) :: task
        total = 0
        task%total => total
        task%step = 1
        task%outcome = KILN_OK
        call kiln_queue_then(queue, task)
        task%step = 10
        task%outcome = 77
        call kiln_queue_then(queue, task)
        call kiln_queue_finish(queue, stat, errmsg)
        call check_failure(KILN_ERROR_CALLBACK_FAILED, "77")
        call check(total == 11, "each has run as it was given")
    end subroutine

    subroutine graphs()
        type(kiln_graph) :: graph
        type(kiln_buffer) :: x, y, copy
        integer :: second
        x = reals([1, 2])
        y = reals([0, 0])
        copy = reals([0, 0])
        call kiln_graph_create(device, graph)
        call keep(graph)
        call kiln_graph_fill(graph, y, kiln_arg(1))
        call kiln_graph_launch(graph, kernel("saxpy"), 2, [kiln_arg(2.), kiln_arg(x), kiln_arg(y)])
        call kiln_graph_launch(graph, kernel("saxpy"), 2, [kiln_arg(10.), kiln_arg(x), &
                kiln_arg(y)], second)
        call kiln_graph_copy(graph, y, copy)
        call kiln_queue_replay(queue, graph)
        call check_holds(copy, [13, 25], "the first replay")
        call kiln_graph_set_argument(graph, second, 1, kiln_arg(100.))
        call kiln_queue_replay(queue, graph)
        call check_holds(copy, [103, 205], "the second")
        call kiln_graph_set_argument(graph, second, 0, kiln_arg(1.), stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "'position'")
    end subroutine
end module
