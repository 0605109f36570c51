! Native arrays of each kind, rank and layout.
module array_test
    use harness
    implicit none

    type, bind(c) :: body
        real(c_float) :: mass
        integer(c_int) :: id
        real(c_float) :: place(2)
    end type

contains

    subroutine run_array_tests()
        call run("each kind has its type and its values", each_kind)
        call run("any rank moves in element order", any_rank)
        call run("a section moves only its own elements", sections)
        call run("components and pointers are sections too", components)
        call run("a derived type is checked against the kernel's struct", derived_types)
        call run("an array that doesn't fit is refused and left alone", misfits)
        call run("slices count from 1, and boxes follow the dimensions", slices_and_boxes)
        call run("pinned and mapped memory is an array", pinned_and_mapped)
        call run("an image takes an array", images)
    end subroutine

    subroutine check_type(buffer, wanted)
        type(kiln_buffer), intent(in) :: buffer
        integer, intent(in) :: wanted
        integer :: type
        call keep(buffer)
        call kiln_memory_get_type(buffer, type)
        call check(type == wanted, "the buffer's type")
    end subroutine

    subroutine each_kind()
        type(kiln_buffer) :: buffer
        integer(c_int8_t) :: i8(2)
        integer(c_int16_t) :: i16(2)
        integer(c_int64_t) :: i64(2)
        real(c_double) :: r64(2)
        complex(c_float_complex) :: c32(2)
        complex(c_double_complex) :: c64(2)
        logical(c_bool) :: flags(2)
        call kiln_buffer_create_from(queue, int([1, -2], c_int8_t), buffer)
        call check_type(buffer, KILN_INT8)
        call kiln_queue_download(queue, buffer, i8)
        call kiln_buffer_create_from(queue, int([3, -400], c_int16_t), buffer)
        call check_type(buffer, KILN_INT16)
        call kiln_queue_download(queue, buffer, i16)
        call kiln_buffer_create_from(queue, [5_c_int64_t, huge(i64)], buffer)
        call check_type(buffer, KILN_INT64)
        call kiln_queue_download(queue, buffer, i64)
        call check(i8(2) == -2 .and. i16(2) == -400 .and. i64(2) == huge(i64), "integers")
        call kiln_buffer_create_from(queue, [0.5d0, 1d300], buffer)
        call check_type(buffer, KILN_FLOAT64)
        call kiln_queue_download(queue, buffer, r64)
        call kiln_buffer_create_from(queue, [(1., 2.), (3., 4.)], buffer)
        call check_type(buffer, KILN_COMPLEX_FLOAT32)
        call kiln_queue_download(queue, buffer, c32)
        call kiln_buffer_create(queue, KILN_COMPLEX_FLOAT64, 2_c_int64_t, buffer)
        call check_type(buffer, KILN_COMPLEX_FLOAT64)
        call kiln_queue_fill(queue, buffer, kiln_arg((5d0, 6d0)))
        call kiln_queue_download(queue, buffer, c64)
        call check(r64(2) > 9d299 .and. abs(c32(2) - (3, 4)) < 1e-9, "reals")
        call check(all(abs(c64 - (5, 6)) < 1e-9), "complex doubles")
        call kiln_buffer_create_from(queue, logical([.false., .true.], c_bool), buffer)
        call check_type(buffer, KILN_BOOL)
        call kiln_queue_download(queue, buffer, flags)
        call check(logical(flags(2) .and. .not. flags(1)), "logicals")
        call check_holds(ints([integer ::]), [integer ::], "an empty array")
    end subroutine

    subroutine any_rank()
        integer :: cube(-1:0, 3, 2), deep(1, 2, 1, 3, 1, 1, 2), scalar, i
        type(kiln_buffer) :: buffer
        cube = reshape([(i, i=1, 12)], shape(cube))
        call kiln_buffer_create_from(queue, cube, buffer)
        call keep(buffer)
        call check_holds(buffer, [(i, i=1, 12)], "rank 3")
        call kiln_queue_download(queue, buffer, deep)
        call check(deep(1, 2, 1, 1, 1, 1, 2) == 8, "rank 7")
        call kiln_queue_download(queue, ints([42]), scalar)
        call check(scalar == 42, "rank 0")
        call kiln_queue_upload(queue, transpose(reshape([cube], [4, 3])), buffer)
        call check_holds(buffer, [1, 5, 9, 2, 6, 10, 3, 7, 11, 4, 8, 12], "an expression")
    end subroutine

    subroutine sections()
        integer :: grid(4, 3), i
        type(kiln_buffer) :: buffer
        grid = reshape([(i, i=1, 12)], shape(grid))
        buffer = ints([0, 0, 0, 0])
        call kiln_queue_upload(queue, grid(2:3, 1:3:2), buffer)
        call check_holds(buffer, [2, 3, 10, 11], "a block")
        call kiln_queue_upload(queue, grid(4:1:-1, 2), buffer)
        call check_holds(buffer, [8, 7, 6, 5], "backwards")
        call kiln_queue_upload(queue, grid([3, 1, 1, 4], 3), buffer)
        call check_holds(buffer, [11, 9, 9, 12], "a vector subscript")
        call upload_assumed_shape(grid(1:4:3, 2:3))
        call check_holds(buffer, [5, 8, 9, 12], "through an assumed shape")
        call upload_assumed_rank(grid(1:3:2, 1:2))
        call check_holds(buffer, [1, 3, 5, 7], "through an assumed rank")
        call kiln_queue_download(queue, ints([-1, -2, -3]), grid(2, :))
        call check(all(grid(2, :) == [-1, -2, -3]) .and. sum(grid) == 78 - 18 - 6, "a row")
        call kiln_buffer_create_from(queue, grid(3, :), buffer)
        call keep(buffer)
        call check_holds(buffer, [3, 7, 11], "a new buffer from a row")
    contains
        subroutine upload_assumed_shape(array)
            integer, intent(in) :: array(:, :)
            call kiln_queue_upload(queue, array, buffer)
        end subroutine
        subroutine upload_assumed_rank(array)
            integer, intent(in), contiguous :: array(..)
            call kiln_queue_upload(queue, array, buffer)
        end subroutine
    end subroutine

    subroutine components()
        type(body), target :: bodies(3)
        complex, target :: numbers(3)
        integer, pointer :: ids(:)
        type(kiln_buffer) :: buffer
        bodies = [body(1, 10, [0, 7]), body(2, 20, [0, 8]), body(3, 30, [0, 9])]
        buffer = ints([0, 0, 0])
        call kiln_queue_upload(queue, bodies%id, buffer)
        call check_holds(buffer, [10, 20, 30], "a component")
        call kiln_queue_download(queue, reals([4, 5, 6]), bodies%place(2))
        call check(all(nint(bodies%place(2)) == [4, 5, 6]) .and. bodies(1)%id == 10, "into one")
        call check(all(nint(bodies%mass) == [1, 2, 3]), "and not beside it")
        ids => bodies%id
        call kiln_queue_download(queue, ints([7, 8, 9]), ids)
        call check(all(bodies%id == [7, 8, 9]) .and. all(nint(bodies%mass) == [1, 2, 3]), &
                "a pointer")
        call kiln_queue_upload(queue, ids, buffer)
        call check_holds(buffer, [7, 8, 9], "from a pointer")
        call kiln_queue_upload(queue, bodies(3:1:-1)%id, buffer, KILN_INT32)
        call check_holds(buffer, [9, 8, 7], "a component with a type")
        call kiln_queue_upload(queue, ids, buffer, KILN_INT32)
        call check_holds(buffer, [7, 8, 9], "a pointer with a type")
        numbers = [(1, 2), (3, 4), (5, 6)]
        buffer = reals([0, 0, 0])
        call kiln_queue_upload(queue, aimag(numbers), buffer)
        call check_holds(buffer, [2, 4, 6], "imaginary parts")
    end subroutine

    subroutine derived_types()
        type(body), target :: by
        type(body) :: bodies(3)
        type(kiln_field) :: fields(3)
        type(kiln_buffer) :: buffer
        type(kiln_kernel) :: drift
        integer :: pair, type, other
        by = body(0.5, 100, [0, 4])
        bodies = [body(1, 10, [0, 7]), body(2, 20, [0, 8]), body(3, 30, [0, 9])]
        call kiln_type_array(KILN_FLOAT32, 2, pair)
        fields = [kiln_field("mass", c_loc(by%mass), KILN_FLOAT32), &
                  kiln_field("id", c_loc(by%id), KILN_INT32), &
                  kiln_field("place", c_loc(by%place), pair)]
        call kiln_type_struct(by, type, fields)
        call kiln_buffer_create_from(queue, bodies(1:3:2), type, buffer)
        call keep(buffer)
        drift = kernel("drift")
        call kiln_queue_launch(queue, drift, 2, [kiln_arg(buffer), kiln_arg(by, type)])
        call kiln_queue_download(queue, buffer, bodies(3:1:-2), type)
        call check(all(bodies%id == [130, 20, 110]), "the ids, turned round")
        call check(all(nint(bodies%place(2)) == [13, 8, 11]), "the places")
        call kiln_queue_upload(queue, bodies(2:1:-1), buffer, type)
        call kiln_queue_download(queue, buffer, bodies(1:2), type)
        call check(all(bodies%id == [20, 130, 110]), "an upload")

        fields(2)%type = KILN_FLOAT32
        call kiln_type_struct(by, other, fields)
        call kiln_queue_launch(queue, drift, 2, [kiln_arg(buffer), kiln_arg(by, other)], stat, &
                errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "float id")
        call kiln_queue_upload(queue, [1d0, 2d0], buffer, type, stat=stat, errmsg=errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "an element has 8 bytes; 'type' has 16")
        call kiln_type_struct(by, other)
        call kiln_queue_launch(queue, drift, 2, [kiln_arg(buffer), kiln_arg(by, other)], stat)
        call check(stat == KILN_OK, "a struct that has only a size")
    end subroutine

    subroutine misfits()
        integer :: values(4)
        type(kiln_buffer) :: buffer, unsigned
        values = [1, 2, 3, 4]
        call kiln_queue_download(queue, reals([0, 0]), values(::2), stat=stat, errmsg=errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "float")
        call kiln_queue_download(queue, ints([0, 0, 0]), values, stat=stat, errmsg=errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "3")
        call check(all(values == [1, 2, 3, 4]), "the array is unchanged")
        call kiln_buffer_create(queue, KILN_INT32, -1, buffer, stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "'count' must be an integer of 0 or more")
        call kiln_buffer_create(queue, KILN_INT32, 2.0, buffer, stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "'count'")
        call upload_assumed_size(values)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "size")

        call kiln_buffer_as(ints([5, 6, 7, 8]), KILN_UINT32, unsigned)
        call keep(unsigned)
        call kiln_queue_download(queue, unsigned, values, stat=stat, errmsg=errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "uint")
        call kiln_queue_download(queue, unsigned, values, KILN_UINT32)
        call check(all(values == [5, 6, 7, 8]), "unsigned integers, when asked for")
    contains
        subroutine upload_assumed_size(array)
            integer, intent(in) :: array(*)
            call kiln_queue_upload(queue, array, ints([0, 0, 0, 0]), stat=stat, errmsg=errmsg)
        end subroutine
    end subroutine

    subroutine slices_and_boxes()
        integer :: grid(4, 3), part(2, 2), i
        integer(c_int64_t) :: count
        type(kiln_buffer) :: buffer, slice
        grid = reshape([(i, i=1, 12)], shape(grid))
        buffer = ints([grid])
        call kiln_buffer_slice(buffer, 3, 5_c_int64_t, slice)
        call keep(slice)
        call kiln_memory_get_count(slice, count)
        call check(count == 3, "the size of 3:5")
        call check_holds(slice, [3, 4, 5], "the slice")
        call kiln_queue_download(queue, buffer, part, kiln_box(2, 2, from=kiln_corner(2, 1, &
                pitch=4)))
        call check(all(part == grid(3:4, 2:3)), "the box")
        call kiln_queue_fill(queue, slice, kiln_arg(0), kiln_box(1, to=kiln_corner(x=1, pitch=3)))
        call kiln_queue_copy(queue, ints([-1]), slice, kiln_box(1))
        call check_holds(slice, [-1, 0, 5], "a fill and a copy of a box")
        call kiln_buffer_slice(buffer, 0, 2, slice, stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "count from 1")
        call kiln_buffer_slice(buffer, 12, 13, slice, stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "12")
    end subroutine

    subroutine pinned_and_mapped()
        integer, allocatable, target :: own(:, :)
        integer, pointer :: values(:)
        real, pointer :: wrong(:)
        type(c_ptr) :: address
        type(kiln_host_buffer) :: made, pinned
        type(kiln_mapping) :: mapping
        type(kiln_buffer) :: buffer
        allocate (own(2, 2), source=0)
        buffer = ints([0, 0, 0, 0])
        call kiln_host_buffer_create(queue, KILN_INT32, 4, made)
        call keep(made)
        call kiln_memory_get_data(made, values)
        values = [1, 2, 3, 4]
        call kiln_memory_get_data(made, wrong, stat, errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "holds int, not float")
        call kiln_host_buffer_pin(queue, KILN_INT32, c_loc(own(1, 2)), 2, pinned)
        call kiln_queue_copy(queue, ints([8, 9]), pinned)
        call kiln_release(pinned)
        call check(all(own(:, 2) == [8, 9]), "a column, pinned by its address")
        call kiln_host_buffer_pin(queue, own, pinned)
        call kiln_memory_get_data(pinned, KILN_INT32, address)
        call check(transfer(address, 0_c_intptr_t) == transfer(c_loc(own), 0_c_intptr_t), &
                "the array itself is pinned")
        call kiln_queue_copy(queue, made, buffer)
        call kiln_queue_copy(queue, buffer, pinned)
        call kiln_queue_finish(queue)
        call kiln_release(pinned)
        call check(own(1, 2) == 3, "the copies")

        call kiln_queue_map(queue, buffer, KILN_MAP_READ_WRITE, mapping)
        call keep(mapping)
        call kiln_memory_get_data(mapping, values)
        values = 10*values
        call kiln_mapping_unmap(mapping)
        call check_holds(buffer, [10, 20, 30, 40], "the mapping")
    end subroutine

    subroutine images()
        real :: pixels(4, 2), layers(4, 2, 1, 3)
        type(kiln_image) :: image
        type(kiln_buffer) :: out
        integer :: i
        if (.not. info%images) then
            call skip("the device has no images")
            return
        end if
        pixels = reshape([(10.0*i, i=1, 8)], shape(pixels))
        call kiln_image_create(queue, shape(pixels), KILN_CHANNELS_R, KILN_CHANNEL_FLOAT32, image)
        call keep(image)
        call kiln_queue_upload(queue, pixels, image)
        out = reals([0])
        call kiln_queue_launch(queue, kernel("sample"), 1, [kiln_arg(image), &
                kiln_arg_sampler(KILN_SAMPLER_CLAMP_TO_EDGE + KILN_SAMPLER_LINEAR), kiln_arg(3), &
                kiln_arg(out)])
        call check_holds(out, [35], "between two pixels")

        call kiln_image_create(queue, [2, 1], KILN_CHANNELS_RGBA, KILN_CHANNEL_FLOAT32, image, 3)
        call keep(image)
        call kiln_queue_fill(queue, image, kiln_arg([1., 2., 3., 4.]))
        call kiln_queue_download(queue, image, layers)
        call check(all(nint(layers(:, 2, 1, 3)) == [1, 2, 3, 4]), "an array of images")
        call kiln_image_from_buffer(queue, out, KILN_CHANNELS_R, KILN_CHANNEL_FLOAT32, image)
        call keep(image)
        call kiln_queue_download(queue, image, pixels(1, 1))
        call check(nint(pixels(1, 1)) == 35, "an image on a buffer")
    end subroutine
end module
