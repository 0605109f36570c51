! Buffers, pinned memory, mappings and images, and the transfers between them and arrays.
!
! An array's elements move in array element order, whatever its rank is. The procedures here take an
! array of any type together with its `type`; kiln_arrays adds those for numbers, which need none.
module kiln_memory
    use, intrinsic :: iso_fortran_env, only: compiler_version
    use kiln_calls
    use kiln_handles
    use kiln_types
    use kiln_arguments
    implicit none
    private
    public :: kiln_buffer_create, kiln_buffer_create_from, kiln_buffer_slice, kiln_buffer_as, &
            kiln_memory_get_type, kiln_memory_get_count, kiln_memory_get_data, kiln_queue_upload, &
            kiln_queue_download, kiln_queue_copy, kiln_queue_fill, kiln_graph_fill, &
            kiln_host_buffer_create, kiln_host_buffer_pin, kiln_queue_map, kiln_mapping_unmap, &
            kiln_image_create, kiln_image_from_buffer
    public :: upload_elements, download_elements, buffer_from_elements, pin_elements, find_elements

    !> gfortran gives an empty array that it has packed the size -1, which marks an assumed size.
    logical, parameter :: confuses_empty_with_assumed_size = index(compiler_version(), "GCC") == 1

    !> Where a box starts, as offsets from 0. `x` runs along an array's first dimension; `pitch` is
    !> the extent of that, and `slice_pitch` the product of the first two. Left out, they are the
    !> box's.
    type, bind(c), public :: kiln_corner
        integer(c_size_t) :: x = 0, y = 0, z = 0, pitch = 0, slice_pitch = 0
    end type

    !> A region, and where it lies on each side of a transfer.
    type, bind(c), public :: kiln_box
        integer(c_size_t) :: width, height = 1, depth = 1
        type(kiln_corner) :: from = kiln_corner(), to = kiln_corner()
    end type

    !> (queue, array, [type,] buffer): a new buffer with a copy of an array.
    interface kiln_buffer_create_from
        module procedure buffer_from_any
    end interface
    !> (queue, array, to, [type,] [box]): copies an array to a buffer or an image.
    interface kiln_queue_upload
        module procedure upload_any
    end interface
    !> (queue, from, array, [type,] [box]): waits, and copies a buffer or an image to an array.
    interface kiln_queue_download
        module procedure download_any
    end interface
    !> (queue, array, buffer): pins an array, which must stay allocated until `buffer` is released.
    !> It must be a target and simply contiguous, so that the compiler can't pass a copy. Or (queue,
    !> type, address, count, buffer): pins elements of any type, at what c_loc gives.
    interface kiln_host_buffer_pin
        module procedure pin_any
    end interface
    !> (memory, array): points an array of rank 1 at the elements of a host buffer or a mapping. Or
    !> (memory, type, address): gives their address, for c_f_pointer.
    interface kiln_memory_get_data
        module procedure address_of_any
    end interface

    interface
        integer(c_int32_t) function c_buffer_create(queue, element, count, buffer) &
                bind(c, name="kiln_buffer_create")
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: element
            integer(c_size_t), value :: count
            type(c_ptr), intent(out) :: buffer
        end function
        integer(c_int32_t) function c_host_buffer_create(queue, element, count, buffer) &
                bind(c, name="kiln_host_buffer_create")
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: element
            integer(c_size_t), value :: count
            type(c_ptr), intent(out) :: buffer
        end function
        integer(c_int32_t) function c_buffer_create_from(queue, element, data, count, buffer) &
                bind(c, name="kiln_buffer_create_from")
            import
            type(c_ptr), value :: queue, data
            integer(c_int32_t), value :: element
            integer(c_size_t), value :: count
            type(c_ptr), intent(out) :: buffer
        end function
        integer(c_int32_t) function c_host_buffer_pin(queue, element, data, count, buffer) &
                bind(c, name="kiln_host_buffer_pin")
            import
            type(c_ptr), value :: queue, data
            integer(c_int32_t), value :: element
            integer(c_size_t), value :: count
            type(c_ptr), intent(out) :: buffer
        end function
        integer(c_int32_t) function c_buffer_as(buffer, element, view) &
                bind(c, name="kiln_buffer_as")
            import
            type(c_ptr), value :: buffer
            integer(c_int32_t), value :: element
            type(c_ptr), intent(out) :: view
        end function
        integer(c_int32_t) function c_memory_get_data(memory, element, data) &
                bind(c, name="kiln_memory_get_data")
            import
            type(c_ptr), value :: memory
            integer(c_int32_t), value :: element
            type(c_ptr), intent(out) :: data
        end function
        integer(c_int32_t) function c_mapping_unmap(mapping) bind(c, name="kiln_mapping_unmap")
            import
            type(c_ptr), value :: mapping
        end function
        integer(c_int32_t) function c_buffer_slice(buffer, first, count, slice) &
                bind(c, name="kiln_buffer_slice")
            import
            type(c_ptr), value :: buffer
            integer(c_size_t), value :: first, count
            type(c_ptr), intent(out) :: slice
        end function
        integer(c_int32_t) function c_memory_get_type(memory, element) &
                bind(c, name="kiln_memory_get_type")
            import
            type(c_ptr), value :: memory
            integer(c_int32_t), intent(out) :: element
        end function
        integer(c_int32_t) function c_memory_get_count(memory, count) &
                bind(c, name="kiln_memory_get_count")
            import
            type(c_ptr), value :: memory
            integer(c_size_t), intent(out) :: count
        end function
        integer(c_int32_t) function c_queue_upload(queue, element, data, count, to, box) &
                bind(c, name="kiln_queue_upload")
            import
            type(c_ptr), value :: queue, data, to
            integer(c_int32_t), value :: element
            integer(c_size_t), value :: count
            type(kiln_box), intent(in), optional :: box
        end function
        integer(c_int32_t) function c_queue_download(queue, from, element, data, count, box) &
                bind(c, name="kiln_queue_download")
            import
            type(c_ptr), value :: queue, from, data
            integer(c_int32_t), value :: element
            integer(c_size_t), value :: count
            type(kiln_box), intent(in), optional :: box
        end function
        integer(c_int32_t) function c_queue_copy(queue, from, to, box) &
                bind(c, name="kiln_queue_copy")
            import
            type(c_ptr), value :: queue, from, to
            type(kiln_box), intent(in), optional :: box
        end function
        integer(c_int32_t) function c_queue_fill(queue, to, type, value, box) &
                bind(c, name="kiln_queue_fill")
            import
            type(c_ptr), value :: queue, to, value
            integer(c_int32_t), value :: type
            type(kiln_box), intent(in), optional :: box
        end function
        integer(c_int32_t) function c_graph_fill(graph, to, type, value) &
                bind(c, name="kiln_graph_fill")
            import
            type(c_ptr), value :: graph, to, value
            integer(c_int32_t), value :: type
        end function
        integer(c_int32_t) function c_queue_map(queue, buffer, access, mapping) &
                bind(c, name="kiln_queue_map")
            import
            type(c_ptr), value :: queue, buffer
            integer(c_int32_t), value :: access
            type(c_ptr), intent(out) :: mapping
        end function
        integer(c_int32_t) function c_image_create(queue, extent, dimensions, channels, type, &
                image) bind(c, name="kiln_image_create")
            import
            type(c_ptr), value :: queue
            integer(c_size_t), intent(in) :: extent(*)
            integer(c_size_t), value :: dimensions
            integer(c_int32_t), value :: channels, type
            type(c_ptr), intent(out) :: image
        end function
        integer(c_int32_t) function c_image_create_array(queue, extent, dimensions, layers, &
                channels, type, image) bind(c, name="kiln_image_create_array")
            import
            type(c_ptr), value :: queue
            integer(c_size_t), intent(in) :: extent(*)
            integer(c_size_t), value :: dimensions, layers
            integer(c_int32_t), value :: channels, type
            type(c_ptr), intent(out) :: image
        end function
        integer(c_int32_t) function c_image_from_buffer(queue, buffer, channels, type, image) &
                bind(c, name="kiln_image_from_buffer")
            import
            type(c_ptr), value :: queue, buffer
            integer(c_int32_t), value :: channels, type
            type(c_ptr), intent(out) :: image
        end function
    end interface

contains

    !> A buffer with unspecified contents. `count` is an integer of any kind.
    subroutine kiln_buffer_create(queue, type, count, buffer, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        integer, intent(in) :: type
        class(*), intent(in) :: count
        type(kiln_buffer), intent(out) :: buffer
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_size_t) :: elements
        if (.not. is_count(count, "count", elements, stat, errmsg)) return
        call report(c_buffer_create(queue%c, int(type, c_int32_t), elements, buffer%c), stat, &
                errmsg)
    end subroutine

    !> The same in pinned host memory.
    subroutine kiln_host_buffer_create(queue, type, count, buffer, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        integer, intent(in) :: type
        class(*), intent(in) :: count
        type(kiln_host_buffer), intent(out) :: buffer
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_size_t) :: elements
        if (.not. is_count(count, "count", elements, stat, errmsg)) return
        call report(c_host_buffer_create(queue%c, int(type, c_int32_t), elements, buffer%c), &
                stat, errmsg)
    end subroutine

    !> The section `first:last` of a buffer, counted from 1, which shares its memory. Both are
    !> integers of any kind.
    subroutine kiln_buffer_slice(buffer, first, last, slice, stat, errmsg)
        type(kiln_buffer), intent(in) :: buffer
        class(*), intent(in) :: first, last
        type(kiln_buffer), intent(out) :: slice
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_size_t) :: lower, upper, count
        if (.not. is_count(first, "first", lower, stat, errmsg)) return
        if (.not. is_count(last, "last", upper, stat, errmsg)) return
        if (lower == 0) then
            call refuse("'first' is 0, but a buffer's elements count from 1", stat, errmsg)
            return
        end if
        count = max(upper - lower + 1, 0_c_size_t)
        call report(c_buffer_slice(buffer%c, lower - 1, count, slice%c), stat, errmsg)
    end subroutine

    !> The same memory as another type, such as KILN_UINT32 for a kernel's `uint*`.
    subroutine kiln_buffer_as(buffer, type, view, stat, errmsg)
        type(kiln_buffer), intent(in) :: buffer
        integer, intent(in) :: type
        type(kiln_buffer), intent(out) :: view
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_buffer_as(buffer%c, int(type, c_int32_t), view%c), stat, errmsg)
    end subroutine

    !> The type of the elements of a buffer, a host buffer or a mapping.
    subroutine kiln_memory_get_type(memory, type, stat, errmsg)
        class(kiln_handle), intent(in) :: memory
        integer, intent(out) :: type
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: element
        call report(c_memory_get_type(memory%c, element), stat, errmsg)
        type = element
    end subroutine

    !> The number of those elements.
    subroutine kiln_memory_get_count(memory, count, stat, errmsg)
        class(kiln_handle), intent(in) :: memory
        integer(c_int64_t), intent(out) :: count
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_memory_get_count(memory%c, count), stat, errmsg)
    end subroutine

    !> Queues a copy between buffers or images, or between one of them and a host buffer.
    subroutine kiln_queue_copy(queue, from, to, box, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        class(kiln_handle), intent(in) :: from, to
        type(kiln_box), intent(in), optional :: box
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_queue_copy(queue%c, from%c, to%c, box), stat, errmsg)
    end subroutine

    !> Sets each element of a buffer, or each pixel of an image, to a value such as kiln_arg(0.0).
    subroutine kiln_queue_fill(queue, to, value, box, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        class(kiln_handle), intent(in) :: to
        type(kiln_argument), intent(in), target :: value
        type(kiln_box), intent(in), optional :: box
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_argument) :: given
        given = c_argument_of(value)
        call report(c_queue_fill(queue%c, to%c, given%type, given%pointer, box), stat, errmsg)
    end subroutine

    !> Adds a step to a graph that does the same for a buffer.
    subroutine kiln_graph_fill(graph, to, value, stat, errmsg)
        type(kiln_graph), intent(in) :: graph
        type(kiln_buffer), intent(in) :: to
        type(kiln_argument), intent(in), target :: value
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_argument) :: given
        given = c_argument_of(value)
        call report(c_graph_fill(graph%c, to%c, given%type, given%pointer), stat, errmsg)
    end subroutine

    !> Waits, and maps a buffer into host memory; see kiln_memory_get_data. `access` is such as
    !> KILN_MAP_READ.
    subroutine kiln_queue_map(queue, buffer, access, mapping, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        type(kiln_buffer), intent(in) :: buffer
        integer, intent(in) :: access
        type(kiln_mapping), intent(out) :: mapping
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_queue_map(queue%c, buffer%c, int(access, c_int32_t), mapping%c), stat, errmsg)
    end subroutine

    !> Gives the elements back to the device. Releasing the mapping does too, but only logs a
    !> failure.
    subroutine kiln_mapping_unmap(mapping, stat, errmsg)
        type(kiln_mapping), intent(in) :: mapping
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_mapping_unmap(mapping%c), stat, errmsg)
    end subroutine

    !> An image of one to three dimensions, or with `layers` an array of images. Its pixels fit an
    !> array of the shape [channels, extent].
    subroutine kiln_image_create(queue, extent, channels, type, image, layers, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        integer, intent(in) :: extent(:), channels, type
        type(kiln_image), intent(out) :: image
        integer, intent(in), optional :: layers
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_size_t) :: sizes(size(extent))
        integer(c_int32_t) :: status
        sizes = extent
        if (present(layers)) then
            status = c_image_create_array(queue%c, sizes, size(sizes, kind=c_size_t), int(layers, &
                    c_size_t), int(channels, c_int32_t), int(type, c_int32_t), image%c)
        else
            status = c_image_create(queue%c, sizes, size(sizes, kind=c_size_t), int(channels, &
                    c_int32_t), int(type, c_int32_t), image%c)
        end if
        call report(status, stat, errmsg)
    end subroutine

    !> An image for an `image1d_buffer_t`, whose pixels are the buffer's own memory.
    subroutine kiln_image_from_buffer(queue, buffer, channels, type, image, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        type(kiln_buffer), intent(in) :: buffer
        integer, intent(in) :: channels, type
        type(kiln_image), intent(out) :: image
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_image_from_buffer(queue%c, buffer%c, int(channels, c_int32_t), int(type, &
                c_int32_t), image%c), stat, errmsg)
    end subroutine

    subroutine buffer_from_any(queue, array, type, buffer, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        type(*), intent(in), contiguous, target :: array(..)
        integer, intent(in) :: type
        type(kiln_buffer), intent(out) :: buffer
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        if (.not. has_elements_of(array, type, stat, errmsg)) return
        call buffer_from_elements(queue, array, type, buffer, stat, errmsg)
    end subroutine

    subroutine upload_any(queue, array, to, type, box, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        type(*), intent(in), contiguous, target :: array(..)
        class(kiln_handle), intent(in) :: to
        integer, intent(in) :: type
        type(kiln_box), intent(in), optional :: box
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        if (.not. has_elements_of(array, type, stat, errmsg)) return
        call upload_elements(queue, array, to, type, box, stat, errmsg)
    end subroutine

    subroutine download_any(queue, from, array, type, box, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        class(kiln_handle), intent(in) :: from
        type(*), intent(inout), contiguous, target :: array(..)
        integer, intent(in) :: type
        type(kiln_box), intent(in), optional :: box
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        if (.not. has_elements_of(array, type, stat, errmsg)) return
        call download_elements(queue, from, array, type, box, stat, errmsg)
    end subroutine

    subroutine pin_any(queue, type, address, count, buffer, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        integer, intent(in) :: type
        type(c_ptr), intent(in) :: address
        class(*), intent(in) :: count
        type(kiln_host_buffer), intent(out) :: buffer
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_size_t) :: elements
        if (.not. is_count(count, "count", elements, stat, errmsg)) return
        call report(c_host_buffer_pin(queue%c, int(type, c_int32_t), address, elements, &
                buffer%c), stat, errmsg)
    end subroutine

    subroutine address_of_any(memory, type, address, stat, errmsg)
        class(kiln_handle), intent(in) :: memory
        integer, intent(in) :: type
        type(c_ptr), intent(out) :: address
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_memory_get_data(memory%c, int(type, c_int32_t), address), stat, errmsg)
    end subroutine

    ! The rest take an array whose elements are known to be of that type.

    !> Finds an array's elements. It fails, and is false, unless they are a known number with no
    !> gaps.
    logical function is_one_block(array, address, count, stat, errmsg)
        type(*), target :: array(..)
        type(c_ptr), intent(out) :: address
        integer(c_size_t), intent(out) :: count
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        address = c_null_ptr
        count = size(array, kind=c_size_t)
        if (confuses_empty_with_assumed_size) count = max(count, 0_c_size_t)
        is_one_block = .false.
        if (count < 0) then
            call refuse("'array' has an assumed size; pass a section of it", stat, errmsg)
        else if (count > 1 .and. .not. is_contiguous(array)) then
            call refuse("'array' is not contiguous", stat, errmsg)
        else
            is_one_block = .true.
            if (count > 0) address = c_loc(array)
        end if
    end function

    subroutine buffer_from_elements(queue, array, type, buffer, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        type(*), intent(in), target :: array(..)
        integer, intent(in) :: type
        type(kiln_buffer), intent(out) :: buffer
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_ptr) :: address
        integer(c_size_t) :: count
        if (.not. is_one_block(array, address, count, stat, errmsg)) return
        call report(c_buffer_create_from(queue%c, int(type, c_int32_t), address, count, &
                buffer%c), stat, errmsg)
    end subroutine

    subroutine upload_elements(queue, array, to, type, box, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        type(*), intent(in), target :: array(..)
        class(kiln_handle), intent(in) :: to
        integer, intent(in) :: type
        type(kiln_box), intent(in), optional :: box
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_ptr) :: address
        integer(c_size_t) :: count
        if (.not. is_one_block(array, address, count, stat, errmsg)) return
        call report(c_queue_upload(queue%c, int(type, c_int32_t), address, count, to%c, box), &
                stat, errmsg)
    end subroutine

    subroutine download_elements(queue, from, array, type, box, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        class(kiln_handle), intent(in) :: from
        type(*), intent(inout), target :: array(..)
        integer, intent(in) :: type
        type(kiln_box), intent(in), optional :: box
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_ptr) :: address
        integer(c_size_t) :: count
        if (.not. is_one_block(array, address, count, stat, errmsg)) return
        call report(c_queue_download(queue%c, from%c, int(type, c_int32_t), address, count, box), &
                stat, errmsg)
    end subroutine

    subroutine pin_elements(queue, array, type, buffer, stat, errmsg)
        type(kiln_queue), intent(in) :: queue
        type(*), intent(in), target :: array(..)
        integer, intent(in) :: type
        type(kiln_host_buffer), intent(out) :: buffer
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_ptr) :: address
        integer(c_size_t) :: count
        if (.not. is_one_block(array, address, count, stat, errmsg)) return
        call report(c_host_buffer_pin(queue%c, int(type, c_int32_t), address, count, buffer%c), &
                stat, errmsg)
    end subroutine

    !> The address and the number of the elements of a host buffer or a mapping; null after a
    !> failure.
    subroutine find_elements(memory, type, address, count, stat, errmsg)
        class(kiln_handle), intent(in) :: memory
        integer, intent(in) :: type
        type(c_ptr), intent(out) :: address
        integer(c_size_t), intent(out) :: count
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: status
        address = c_null_ptr
        status = c_memory_get_count(memory%c, count)
        if (status == KILN_OK) status = c_memory_get_data(memory%c, int(type, c_int32_t), address)
        call report(status, stat, errmsg)
    end subroutine
end module
