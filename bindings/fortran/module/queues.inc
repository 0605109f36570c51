! Launches, events, callbacks and graphs.
module kiln_queues
    use kiln_calls
    use kiln_handles
    use kiln_arguments
    implicit none
    private
    public :: kiln_queue_launch, kiln_queue_finish, kiln_queue_then, kiln_queue_record, &
            kiln_queue_wait, kiln_event_is_done, kiln_event_wait, kiln_event_elapsed, &
            kiln_graph_create, kiln_graph_launch, kiln_graph_copy, kiln_graph_set_argument, &
            kiln_queue_replay

    !> Extend this to run host code once a queue's work is done; see kiln_queue_then.
    type, abstract, public :: kiln_task
    contains
        procedure(run_task), deferred :: run
    end type

    abstract interface
        !> Is called on a thread of Kiln's. Unless it sets `stat` to KILN_OK, the next call that
        !> waits for the queue fails.
        subroutine run_task(self, stat)
            import
            class(kiln_task), intent(inout) :: self
            integer, intent(out) :: stat
        end subroutine
    end interface

    !> What a callback's `user_data` points to.
    type :: kept_task
        class(kiln_task), allocatable :: task
    end type

    interface
        integer(c_int32_t) function c_queue_finish(queue) bind(c, name="kiln_queue_finish")
            import
            type(c_ptr), value :: queue
        end function
        integer(c_int32_t) function c_queue_record(queue, event) bind(c, name="kiln_queue_record")
            import
            type(c_ptr), value :: queue
            type(c_ptr), intent(out) :: event
        end function
        integer(c_int32_t) function c_queue_wait(queue, event) bind(c, name="kiln_queue_wait")
            import
            type(c_ptr), value :: queue, event
        end function
        integer(c_int32_t) function c_event_wait(event) bind(c, name="kiln_event_wait")
            import
            type(c_ptr), value :: event
        end function
        integer(c_int32_t) function c_graph_create(device, graph) bind(c, name="kiln_graph_create")
            import
            type(c_ptr), value :: device
            type(c_ptr), intent(out) :: graph
        end function
        integer(c_int32_t) function c_graph_copy(graph, from, to) bind(c, name="kiln_graph_copy")
            import
            type(c_ptr), value :: graph, from, to
        end function
        integer(c_int32_t) function c_queue_replay(queue, graph) bind(c, name="kiln_queue_replay")
            import
            type(c_ptr), value :: queue, graph
        end function
        integer(c_int32_t) function c_queue_launch(queue, kernel, range, arguments, count) &
                bind(c, name="kiln_queue_launch")
            import
            type(c_ptr), value :: queue, kernel
            type(c_range), intent(in) :: range
            type(c_argument), intent(in) :: arguments(*)
            integer(c_size_t), value :: count
        end function
        integer(c_int32_t) function c_graph_launch(graph, kernel, range, arguments, count, launch) &
                bind(c, name="kiln_graph_launch")
            import
            type(c_ptr), value :: graph, kernel
            type(c_range), intent(in) :: range
            type(c_argument), intent(in) :: arguments(*)
            integer(c_size_t), value :: count
            integer(c_size_t), intent(out) :: launch
        end function
        integer(c_int32_t) function c_graph_set_argument(graph, launch, position, argument) &
                bind(c, name="kiln_graph_set_argument")
            import
            type(c_ptr), value :: graph
            integer(c_size_t), value :: launch, position
            type(c_argument), intent(in) :: argument
        end function
        integer(c_int32_t) function c_queue_then(queue, callback, user_data, destroy) &
                bind(c, name="kiln_queue_then")
            import
            type(c_ptr), value :: queue, user_data
            type(c_funptr), value :: callback, destroy
        end function
        integer(c_int32_t) function c_event_is_done(event, is_done) &
                bind(c, name="kiln_event_is_done")
            import
            type(c_ptr), value :: event
            integer(c_int32_t), intent(out) :: is_done
        end function
        integer(c_int32_t) function c_event_elapsed(start, end, seconds) &
                bind(c, name="kiln_event_elapsed")
            import
            type(c_ptr), value :: start, end
            real(c_double), intent(out) :: seconds
        end function
    end interface

contains

    !> Checks the arguments against the kernel's signature, and queues the kernel. `range` is a
    !> kiln_range, or the number of work-items as an integer of any kind.
    subroutine kiln_queue_launch(queue, kernel, range, arguments, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        type(kiln_kernel), intent(in) :: kernel
        class(*), intent(in) :: range
        type(kiln_argument), intent(in), target :: arguments(:)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_range) :: items
        type(c_argument) :: list(size(arguments))
        integer :: i
        if (.not. is_range(range, items, stat, errmsg)) return
        do i = 1, size(arguments)
            list(i) = c_argument_of(arguments(i))
        end do
        call report(c_queue_launch(queue%c, kernel%c, items, list, size(list, kind=c_size_t)), &
                stat, errmsg)
    end subroutine

    !> Blocks until all queued work has finished, and its tasks have returned.
    subroutine kiln_queue_finish(queue, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_queue_finish(queue%c), stat, errmsg)
    end subroutine

    !> Runs a copy of `task` once the work queued so far has finished, and doesn't wait for that.
    subroutine kiln_queue_then(queue, task, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        class(kiln_task), intent(in) :: task
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(kept_task), pointer :: kept
        allocate (kept)
        allocate (kept%task, source=task)
        call report(c_queue_then(queue%c, c_funloc(start_task), c_loc(kept), &
                c_funloc(destroy_task)), stat, errmsg)
    end subroutine

    recursive function start_task(user_data) result(status) bind(c, name="")
        type(c_ptr), value :: user_data
        integer(c_int32_t) :: status
        type(kept_task), pointer :: kept
        integer :: stat
        call c_f_pointer(user_data, kept)
        call kept%task%run(stat)
        status = int(stat, c_int32_t)
    end function

    recursive subroutine destroy_task(user_data) bind(c, name="")
        type(c_ptr), value :: user_data
        type(kept_task), pointer :: kept
        call c_f_pointer(user_data, kept)
        deallocate (kept)
    end subroutine

    !> An event that is reached when the work queued so far has finished.
    subroutine kiln_queue_record(queue, event, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        type(kiln_event), intent(out) :: event
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_queue_record(queue%c, event%c), stat, errmsg)
    end subroutine

    !> Makes later work wait for `event`.
    subroutine kiln_queue_wait(queue, event, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        type(kiln_event), intent(in) :: event
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_queue_wait(queue%c, event%c), stat, errmsg)
    end subroutine

    !> Whether the event has been reached. Does not wait.
    subroutine kiln_event_is_done(event, is_done, stat, errmsg)
        type(kiln_event), intent(in) :: event
        logical, intent(out) :: is_done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: flag
        call report(c_event_is_done(event%c, flag), stat, errmsg)
        is_done = flag /= 0
    end subroutine

    !> Blocks until the event is reached.
    subroutine kiln_event_wait(event, stat, errmsg)
        type(kiln_event), intent(in) :: event
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_event_wait(event%c), stat, errmsg)
    end subroutine

    !> The device's time from `start` to `end`; waits for both.
    subroutine kiln_event_elapsed(start, end, seconds, stat, errmsg)
        type(kiln_event), intent(in) :: start, end
        real(c_double), intent(out) :: seconds
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_event_elapsed(start%c, end%c, seconds), stat, errmsg)
    end subroutine

    !> A graph with no steps yet. Every algorithm takes one in place of a queue.
    subroutine kiln_graph_create(device, graph, stat, errmsg)
        type(kiln_device), intent(in) :: device
        type(kiln_graph), intent(out) :: graph
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_graph_create(device%c, graph%c), stat, errmsg)
    end subroutine

    !> Adds a launch. `launch` gets its number for kiln_graph_set_argument.
    subroutine kiln_graph_launch(graph, kernel, range, arguments, launch, stat, errmsg)
        type(kiln_graph), intent(in) :: graph
        type(kiln_kernel), intent(in) :: kernel
        class(*), intent(in) :: range
        type(kiln_argument), intent(in), target :: arguments(:)
        integer, intent(out), optional :: launch
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_range) :: items
        type(c_argument) :: list(size(arguments))
        integer(c_size_t) :: number
        integer :: i
        if (present(launch)) launch = 0
        if (.not. is_range(range, items, stat, errmsg)) return
        do i = 1, size(arguments)
            list(i) = c_argument_of(arguments(i))
        end do
        call report(c_graph_launch(graph%c, kernel%c, items, list, size(list, kind=c_size_t), &
                number), stat, errmsg)
        if (present(launch)) launch = int(number)
    end subroutine

    !> Adds a copy between buffers of the same type and size.
    subroutine kiln_graph_copy(graph, from, to, stat, errmsg)
        type(kiln_graph), intent(in) :: graph
        type(kiln_buffer), intent(in) :: from, to
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_graph_copy(graph%c, from%c, to%c), stat, errmsg)
    end subroutine

    !> Changes the argument at `position`, counted from 1, of the launch with that number.
    subroutine kiln_graph_set_argument(graph, launch, position, argument, stat, errmsg)
        type(kiln_graph), intent(in) :: graph
        integer, intent(in) :: launch, position
        type(kiln_argument), intent(in), target :: argument
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        if (position < 1) then
            call refuse("'position' must be 1 or more", stat, errmsg)
            return
        end if
        call report(c_graph_set_argument(graph%c, int(launch, c_size_t), int(position - 1, &
                c_size_t), c_argument_of(argument)), stat, errmsg)
    end subroutine

    !> Queues all steps of a graph.
    subroutine kiln_queue_replay(queue, graph, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        type(kiln_graph), intent(in) :: graph
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_queue_replay(queue%c, graph%c), stat, errmsg)
    end subroutine
end module
