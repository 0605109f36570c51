! The handles. Assigning one copies the handle, not its object; release one of the copies.
module kiln_handles
    use kiln_calls
    implicit none
    private
    public :: kiln_release, kiln_handle_count

    !> What all kinds extend. A new one is null, and using it is an error.
    type, abstract, public :: kiln_handle
        !> The handle as C has it, for the functions of <kiln/kiln.h> and for code in C.
        type(c_ptr) :: c = c_null_ptr
    end type

    !> The settings for a runtime.
    type, extends(kiln_handle), public :: kiln_config
    end type
    !> The plugins and their devices.
    type, extends(kiln_handle), public :: kiln_runtime
    end type
    !> One GPU or CPU, as one backend sees it.
    type, extends(kiln_handle), public :: kiln_device
    end type
    !> A place that sources and headers come from.
    type, extends(kiln_handle), public :: kiln_resolver
    end type
    !> What a program is built from.
    type, extends(kiln_handle), public :: kiln_source
    end type
    !> How a program is built.
    type, extends(kiln_handle), public :: kiln_options
    end type
    !> Compiled code on one device.
    type, extends(kiln_handle), public :: kiln_program
    end type
    !> One kernel of a program.
    type, extends(kiln_handle), public :: kiln_kernel
    end type
    !> Programs that were compiled ahead of time.
    type, extends(kiln_handle), public :: kiln_bundle
    end type
    !> Runs work on one device, in order.
    type, extends(kiln_handle), public :: kiln_queue
    end type
    !> A point in a queue.
    type, extends(kiln_handle), public :: kiln_event
    end type
    !> Work that is prepared once, and replayed.
    type, extends(kiln_handle), public :: kiln_graph
    end type
    !> Device memory, with the type of its elements.
    type, extends(kiln_handle), public :: kiln_buffer
    end type
    !> Pinned host memory, likewise.
    type, extends(kiln_handle), public :: kiln_host_buffer
    end type
    !> A buffer's elements in host memory.
    type, extends(kiln_handle), public :: kiln_mapping
    end type
    !> Pixels on a device.
    type, extends(kiln_handle), public :: kiln_image
    end type

    interface
        integer(c_int32_t) function c_release(handle) bind(c, name="kiln_release")
            import
            type(c_ptr), value :: handle
        end function
        integer(c_size_t) function c_handle_count() bind(c, name="kiln_handle_count")
            import
        end function
    end interface

contains

    !> Gives up a handle, and makes it null. A null one is left as it is.
    subroutine kiln_release(handle, stat, errmsg)
        class(kiln_handle), intent(inout) :: handle
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_release(handle%c), stat, errmsg)
        handle%c = c_null_ptr
    end subroutine

    !> The number of handles that have not been released, for finding leaks.
    integer function kiln_handle_count()
        kiln_handle_count = int(c_handle_count())
    end function
end module
