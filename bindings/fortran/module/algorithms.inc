! The kernel library. `queue` is a kiln_queue to run the work, or a kiln_graph to add its steps
! there.
!
! Nothing waits: a single result, such as a `count`, goes to a buffer of one element. Shapes, `dim`
! and matrices are Fortran's. Positions that lie in buffers count from 0, as they do in kernels.
module kiln_algorithms
    use kiln_calls
    use kiln_handles
    use kiln_arguments
    use kiln_expressions
    implicit none
    private
    public :: kiln_transform, kiln_reduce, kiln_inclusive_scan, kiln_exclusive_scan, &
            kiln_transform_reduce, kiln_dot, kiln_count_if, kiln_argmin, kiln_argmax, &
            kiln_reduce_segments, kiln_reduce_axis, kiln_reduce_by_key, kiln_copy_if, &
            kiln_unique, kiln_partition, kiln_stable_partition, kiln_sort, kiln_sort_by_key, &
            kiln_argsort, kiln_sort_by, kiln_lower_bound, kiln_upper_bound, kiln_gather, &
            kiln_scatter, kiln_histogram, kiln_random_bits, kiln_random_uniform, &
            kiln_random_normal, kiln_fft, kiln_rfft, kiln_irfft, kiln_dft, kiln_transpose, &
                    kiln_matmul

    !> The state of a random number generator, which gives the same numbers on every device. Each
    !> call changes it.
    type, bind(c), public :: kiln_philox
        integer(c_int64_t) :: seed = 0, stream = 0, block = 0
    end type

    type, bind(c) :: c_matmul_options
        integer(c_size_t) :: struct_size
        integer(c_int32_t) :: transpose_a, transpose_b
        real(c_double) :: alpha, beta
        integer(c_size_t) :: lda, ldb, ldc, batch, stride_a, stride_b, stride_c
    end type

    interface
        integer(c_int32_t) function c_reduce(queue, in, result, operation, start) &
                bind(c, name="kiln_reduce")
            import
            type(c_ptr), value :: queue, in, result
            type(c_operation), intent(in) :: operation
            type(c_argument), intent(in), optional :: start
        end function
        integer(c_int32_t) function c_inclusive_scan(queue, in, out, operation, start) &
                bind(c, name="kiln_inclusive_scan")
            import
            type(c_ptr), value :: queue, in, out
            type(c_operation), intent(in) :: operation
            type(c_argument), intent(in), optional :: start
        end function
        integer(c_int32_t) function c_exclusive_scan(queue, in, out, operation, start) &
                bind(c, name="kiln_exclusive_scan")
            import
            type(c_ptr), value :: queue, in, out
            type(c_operation), intent(in) :: operation
            type(c_argument), intent(in), optional :: start
        end function
        integer(c_int32_t) function c_dot(queue, x, y, result) bind(c, name="kiln_dot")
            import
            type(c_ptr), value :: queue, x, y, result
        end function
        integer(c_int32_t) function c_argmin(queue, in, position) bind(c, name="kiln_argmin")
            import
            type(c_ptr), value :: queue, in, position
        end function
        integer(c_int32_t) function c_argmax(queue, in, position) bind(c, name="kiln_argmax")
            import
            type(c_ptr), value :: queue, in, position
        end function
        integer(c_int32_t) function c_copy_if(queue, in, out, count, condition, inputs, &
                input_count) bind(c, name="kiln_copy_if")
            import
            type(c_ptr), value :: queue, in, out, count
            character(kind=c_char), intent(in) :: condition(*)
            type(c_input), intent(in) :: inputs(*)
            integer(c_size_t), value :: input_count
        end function
        integer(c_int32_t) function c_unique(queue, in, out, count) bind(c, name="kiln_unique")
            import
            type(c_ptr), value :: queue, in, out, count
        end function
        integer(c_int32_t) function c_partition(queue, in, out, count, condition, inputs, &
                input_count) bind(c, name="kiln_partition")
            import
            type(c_ptr), value :: queue, in, out, count
            character(kind=c_char), intent(in) :: condition(*)
            type(c_input), intent(in) :: inputs(*)
            integer(c_size_t), value :: input_count
        end function
        integer(c_int32_t) function c_stable_partition(queue, in, out, count, condition, inputs, &
                input_count) bind(c, name="kiln_stable_partition")
            import
            type(c_ptr), value :: queue, in, out, count
            character(kind=c_char), intent(in) :: condition(*)
            type(c_input), intent(in) :: inputs(*)
            integer(c_size_t), value :: input_count
        end function
        integer(c_int32_t) function c_sort(queue, in, out, order) bind(c, name="kiln_sort")
            import
            type(c_ptr), value :: queue, in, out
            integer(c_int32_t), value :: order
        end function
        integer(c_int32_t) function c_argsort(queue, keys, positions, order) &
                bind(c, name="kiln_argsort")
            import
            type(c_ptr), value :: queue, keys, positions
            integer(c_int32_t), value :: order
        end function
        integer(c_int32_t) function c_lower_bound(queue, sorted, wanted, positions, order) &
                bind(c, name="kiln_lower_bound")
            import
            type(c_ptr), value :: queue, sorted, wanted, positions
            integer(c_int32_t), value :: order
        end function
        integer(c_int32_t) function c_upper_bound(queue, sorted, wanted, positions, order) &
                bind(c, name="kiln_upper_bound")
            import
            type(c_ptr), value :: queue, sorted, wanted, positions
            integer(c_int32_t), value :: order
        end function
        integer(c_int32_t) function c_gather(queue, in, positions, out) bind(c, name="kiln_gather")
            import
            type(c_ptr), value :: queue, in, positions, out
        end function
        integer(c_int32_t) function c_scatter(queue, in, positions, out) &
                bind(c, name="kiln_scatter")
            import
            type(c_ptr), value :: queue, in, positions, out
        end function
        integer(c_int32_t) function c_random_uniform(queue, generator, out, low, high) &
                bind(c, name="kiln_random_uniform")
            import
            type(c_ptr), value :: queue, out
            type(kiln_philox), intent(inout) :: generator
            real(c_double), value :: low, high
        end function
        integer(c_int32_t) function c_random_normal(queue, generator, out, mean, deviation) &
                bind(c, name="kiln_random_normal")
            import
            type(c_ptr), value :: queue, out
            type(kiln_philox), intent(inout) :: generator
            real(c_double), value :: mean, deviation
        end function
        integer(c_int32_t) function c_rfft(queue, in, out, shape, dimensions, axis) &
                bind(c, name="kiln_rfft")
            import
            type(c_ptr), value :: queue, in, out
            integer(c_size_t), intent(in) :: shape(*)
            integer(c_size_t), value :: dimensions
            integer(c_int32_t), value :: axis
        end function
        integer(c_int32_t) function c_irfft(queue, in, out, shape, dimensions, axis) &
                bind(c, name="kiln_irfft")
            import
            type(c_ptr), value :: queue, in, out
            integer(c_size_t), intent(in) :: shape(*)
            integer(c_size_t), value :: dimensions
            integer(c_int32_t), value :: axis
        end function
        integer(c_int32_t) function c_transform(queue, out, expression, inputs, input_count) &
                bind(c, name="kiln_transform")
            import
            type(c_ptr), value :: queue, out
            character(kind=c_char), intent(in) :: expression(*)
            type(c_input), intent(in) :: inputs(*)
            integer(c_size_t), value :: input_count
        end function
        integer(c_int32_t) function c_transform_reduce(queue, result, expression, inputs, &
                input_count, operation, start) bind(c, name="kiln_transform_reduce")
            import
            type(c_ptr), value :: queue, result
            character(kind=c_char), intent(in) :: expression(*)
            type(c_input), intent(in) :: inputs(*)
            integer(c_size_t), value :: input_count
            type(c_operation), intent(in) :: operation
            type(c_argument), intent(in), optional :: start
        end function
        integer(c_int32_t) function c_count_if(queue, in, count, condition, inputs, input_count) &
                bind(c, name="kiln_count_if")
            import
            type(c_ptr), value :: queue, in, count
            character(kind=c_char), intent(in) :: condition(*)
            type(c_input), intent(in) :: inputs(*)
            integer(c_size_t), value :: input_count
        end function
        integer(c_int32_t) function c_reduce_segments(queue, in, offsets, out, operation) &
                bind(c, name="kiln_reduce_segments")
            import
            type(c_ptr), value :: queue, in, offsets, out
            type(c_operation), intent(in) :: operation
        end function
        integer(c_int32_t) function c_reduce_axis(queue, in, out, shape, dimensions, axis, &
                operation) bind(c, name="kiln_reduce_axis")
            import
            type(c_ptr), value :: queue, in, out
            integer(c_size_t), intent(in) :: shape(*)
            integer(c_size_t), value :: dimensions, axis
            type(c_operation), intent(in) :: operation
        end function
        integer(c_int32_t) function c_reduce_by_key(queue, keys, values, out_keys, out_values, &
                count, operation) bind(c, name="kiln_reduce_by_key")
            import
            type(c_ptr), value :: queue, keys, values, out_keys, out_values, count
            type(c_operation), intent(in) :: operation
        end function
        integer(c_int32_t) function c_sort_by_key(queue, keys, values, out_keys, out_values, &
                order) bind(c, name="kiln_sort_by_key")
            import
            type(c_ptr), value :: queue, keys, values, out_keys, out_values
            integer(c_int32_t), value :: order
        end function
        integer(c_int32_t) function c_sort_by(queue, values, key, expression, inputs, &
                input_count, order) bind(c, name="kiln_sort_by")
            import
            type(c_ptr), value :: queue, values
            integer(c_int32_t), value :: key, order
            character(kind=c_char), intent(in) :: expression(*)
            type(c_input), intent(in) :: inputs(*)
            integer(c_size_t), value :: input_count
        end function
        integer(c_int32_t) function c_histogram(queue, in, counts, low, high) &
                bind(c, name="kiln_histogram")
            import
            type(c_ptr), value :: queue, in, counts
            type(c_argument), intent(in), optional :: low, high
        end function
        integer(c_int32_t) function c_random_bits(queue, generator, out) &
                bind(c, name="kiln_random_bits")
            import
            type(c_ptr), value :: queue, out
            type(kiln_philox), intent(inout) :: generator
        end function
        integer(c_int32_t) function c_fft(queue, in, out, shape, dimensions, axis, direction) &
                bind(c, name="kiln_fft")
            import
            type(c_ptr), value :: queue, in, out
            integer(c_size_t), intent(in) :: shape(*)
            integer(c_size_t), value :: dimensions
            integer(c_int32_t), value :: axis, direction
        end function
        integer(c_int32_t) function c_dft(queue, in, out, shape, dimensions, direction) &
                bind(c, name="kiln_dft")
            import
            type(c_ptr), value :: queue, in, out
            integer(c_size_t), intent(in) :: shape(*)
            integer(c_size_t), value :: dimensions
            integer(c_int32_t), value :: direction
        end function
        integer(c_int32_t) function c_transpose(queue, in, out, rows, columns) &
                bind(c, name="kiln_transpose")
            import
            type(c_ptr), value :: queue, in, out
            integer(c_size_t), value :: rows, columns
        end function
        integer(c_int32_t) function c_matmul_options_init(options, size) &
                bind(c, name="kiln_matmul_options_init")
            import
            type(c_matmul_options), intent(out) :: options
            integer(c_size_t), value :: size
        end function
        integer(c_int32_t) function c_matmul(queue, a, b, c, m, n, k, options) &
                bind(c, name="kiln_matmul")
            import
            type(c_ptr), value :: queue, a, b, c
            integer(c_size_t), value :: m, n, k
            type(c_matmul_options), intent(in) :: options
        end function
    end interface

contains

    !> Sets each element of `out` to an OpenCL C expression of the inputs and of `i`, its index.
    subroutine kiln_transform(queue, out, expression, inputs, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: out
        character(*), intent(in) :: expression
        type(kiln_input), intent(in), optional, target :: inputs(:)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_input), allocatable :: list(:)
        call list_inputs(inputs, list)
        call report(c_transform(queue%c, out%c, c_text(expression), list, size(list, &
                kind=c_size_t)), stat, errmsg)
    end subroutine

    !> Combines all elements. Here and below, `start` is a value that comes before the first.
    subroutine kiln_reduce(queue, in, result, operation, start, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, result
        type(kiln_operation), intent(in), optional, target :: operation
        type(kiln_argument), intent(in), optional, target :: start
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_argument), allocatable :: first
        if (present(start)) allocate (first, source=c_argument_of(start))
        call report(c_reduce(queue%c, in%c, result%c, c_operation_of(operation), first), stat, &
                errmsg)
    end subroutine

    !> Sets each element of `out` to the combination of those of `in` up to and with it.
    subroutine kiln_inclusive_scan(queue, in, out, operation, start, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, out
        type(kiln_operation), intent(in), optional, target :: operation
        type(kiln_argument), intent(in), optional, target :: start
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_argument), allocatable :: first
        if (present(start)) allocate (first, source=c_argument_of(start))
        call report(c_inclusive_scan(queue%c, in%c, out%c, c_operation_of(operation), first), &
                stat, errmsg)
    end subroutine

    !> The same without the element itself.
    subroutine kiln_exclusive_scan(queue, in, out, operation, start, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, out
        type(kiln_operation), intent(in), optional, target :: operation
        type(kiln_argument), intent(in), optional, target :: start
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_argument), allocatable :: first
        if (present(start)) allocate (first, source=c_argument_of(start))
        call report(c_exclusive_scan(queue%c, in%c, out%c, c_operation_of(operation), first), &
                stat, errmsg)
    end subroutine

    !> Combines the values of an expression.
    subroutine kiln_transform_reduce(queue, result, expression, inputs, operation, start, stat, &
            errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: result
        character(*), intent(in) :: expression
        type(kiln_input), intent(in), optional, target :: inputs(:)
        type(kiln_operation), intent(in), optional, target :: operation
        type(kiln_argument), intent(in), optional, target :: start
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_input), allocatable :: list(:)
        type(c_argument), allocatable :: first
        call list_inputs(inputs, list)
        if (present(start)) allocate (first, source=c_argument_of(start))
        call report(c_transform_reduce(queue%c, result%c, c_text(expression), list, size(list, &
                kind=c_size_t), c_operation_of(operation), first), stat, errmsg)
    end subroutine

    !> The sum of `x * y`. Of complex numbers, `x` is conjugated.
    subroutine kiln_dot(queue, x, y, result, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: x, y, result
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_dot(queue%c, x%c, y%c, result%c), stat, errmsg)
    end subroutine

    !> Counts the elements for which a condition holds: an expression in which `x` is the element.
    subroutine kiln_count_if(queue, in, count, condition, inputs, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, count
        character(*), intent(in) :: condition
        type(kiln_input), intent(in), optional, target :: inputs(:)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_input), allocatable :: list(:)
        call list_inputs(inputs, list)
        call report(c_count_if(queue%c, in%c, count%c, c_text(condition), list, size(list, &
                kind=c_size_t)), stat, errmsg)
    end subroutine

    !> The position of the first of the least elements.
    subroutine kiln_argmin(queue, in, position, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, position
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_argmin(queue%c, in%c, position%c), stat, errmsg)
    end subroutine

    !> The same for the greatest.
    subroutine kiln_argmax(queue, in, position, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, position
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_argmax(queue%c, in%c, position%c), stat, errmsg)
    end subroutine

    !> Combines the elements from each offset up to, but without, the next.
    subroutine kiln_reduce_segments(queue, in, offsets, out, operation, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, offsets, out
        type(kiln_operation), intent(in), optional, target :: operation
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_reduce_segments(queue%c, in%c, offsets%c, out%c, &
                c_operation_of(operation)), stat, errmsg)
    end subroutine

    !> Reduces an array of that shape along `dim`, as `sum(array, dim)` does.
    subroutine kiln_reduce_axis(queue, in, out, shape, dim, operation, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, out
        integer, intent(in) :: shape(:), dim
        type(kiln_operation), intent(in), optional, target :: operation
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        if (.not. is_dimension(dim, shape, stat, errmsg)) return
        call report(c_reduce_axis(queue%c, in%c, out%c, int(shape, c_size_t), size(shape, &
                kind=c_size_t), int(dim - 1, c_size_t), c_operation_of(operation)), stat, errmsg)
    end subroutine

    !> For each run of equal neighbouring keys, writes its key and the combination of its values.
    subroutine kiln_reduce_by_key(queue, keys, values, out_keys, out_values, count, operation, &
            stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: keys, values, out_keys, out_values, count
        type(kiln_operation), intent(in), optional, target :: operation
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_reduce_by_key(queue%c, keys%c, values%c, out_keys%c, out_values%c, count%c, &
                c_operation_of(operation)), stat, errmsg)
    end subroutine

    !> Copies the elements for which a condition holds to the front of `out`, and counts them.
    subroutine kiln_copy_if(queue, in, out, count, condition, inputs, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, out, count
        character(*), intent(in) :: condition
        type(kiln_input), intent(in), optional, target :: inputs(:)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_input), allocatable :: list(:)
        call list_inputs(inputs, list)
        call report(c_copy_if(queue%c, in%c, out%c, count%c, c_text(condition), list, size(list, &
                kind=c_size_t)), stat, errmsg)
    end subroutine

    !> The same for the first of each run of equal neighbours.
    subroutine kiln_unique(queue, in, out, count, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, out, count
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_unique(queue%c, in%c, out%c, count%c), stat, errmsg)
    end subroutine

    !> Like kiln_copy_if, and fills the rest of `out` with the other elements in reverse order.
    subroutine kiln_partition(queue, in, out, count, condition, inputs, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, out, count
        character(*), intent(in) :: condition
        type(kiln_input), intent(in), optional, target :: inputs(:)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_input), allocatable :: list(:)
        call list_inputs(inputs, list)
        call report(c_partition(queue%c, in%c, out%c, count%c, c_text(condition), list, &
                size(list, kind=c_size_t)), stat, errmsg)
    end subroutine

    !> Like kiln_partition, but the other elements keep their order too.
    subroutine kiln_stable_partition(queue, in, out, count, condition, inputs, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, out, count
        character(*), intent(in) :: condition
        type(kiln_input), intent(in), optional, target :: inputs(:)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_input), allocatable :: list(:)
        call list_inputs(inputs, list)
        call report(c_stable_partition(queue%c, in%c, out%c, count%c, c_text(condition), list, &
                size(list, kind=c_size_t)), stat, errmsg)
    end subroutine

    !> Sorts, by default in KILN_ASCENDING order. `out` may be `in`.
    subroutine kiln_sort(queue, in, out, order, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, out
        integer, intent(in), optional :: order
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_sort(queue%c, in%c, out%c, given_or(order, KILN_ASCENDING)), stat, errmsg)
    end subroutine

    !> Sorts the keys, and moves a value of any type along with each.
    subroutine kiln_sort_by_key(queue, keys, values, out_keys, out_values, order, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: keys, values, out_keys, out_values
        integer, intent(in), optional :: order
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_sort_by_key(queue%c, keys%c, values%c, out_keys%c, out_values%c, &
                given_or(order, KILN_ASCENDING)), stat, errmsg)
    end subroutine

    !> Writes the positions of the keys in sorted order.
    subroutine kiln_argsort(queue, keys, positions, order, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: keys, positions
        integer, intent(in), optional :: order
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_argsort(queue%c, keys%c, positions%c, given_or(order, KILN_ASCENDING)), &
                stat, errmsg)
    end subroutine

    !> Sorts in place by a scalar of the type `key`, which an expression makes of each element `x`.
    subroutine kiln_sort_by(queue, values, key, expression, inputs, order, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: values
        integer, intent(in) :: key
        character(*), intent(in) :: expression
        type(kiln_input), intent(in), optional, target :: inputs(:)
        integer, intent(in), optional :: order
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_input), allocatable :: list(:)
        call list_inputs(inputs, list)
        call report(c_sort_by(queue%c, values%c, int(key, c_int32_t), c_text(expression), list, &
                size(list, kind=c_size_t), given_or(order, KILN_ASCENDING)), stat, errmsg)
    end subroutine

    !> For each of `wanted`, the first position in `sorted` whose element doesn't come before it.
    subroutine kiln_lower_bound(queue, sorted, wanted, positions, order, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: sorted, wanted, positions
        integer, intent(in), optional :: order
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_lower_bound(queue%c, sorted%c, wanted%c, positions%c, given_or(order, &
                KILN_ASCENDING)), stat, errmsg)
    end subroutine

    !> The same for the first position whose element comes after it.
    subroutine kiln_upper_bound(queue, sorted, wanted, positions, order, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: sorted, wanted, positions
        integer, intent(in), optional :: order
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_upper_bound(queue%c, sorted%c, wanted%c, positions%c, given_or(order, &
                KILN_ASCENDING)), stat, errmsg)
    end subroutine

    !> Sets each element of `out` to that of `in` at its position.
    subroutine kiln_gather(queue, in, positions, out, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, positions, out
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_gather(queue%c, in%c, positions%c, out%c), stat, errmsg)
    end subroutine

    !> Moves each element of `in` to its position in `out`.
    subroutine kiln_scatter(queue, in, positions, out, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, positions, out
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_scatter(queue%c, in%c, positions%c, out%c), stat, errmsg)
    end subroutine

    !> Counts the elements in bins of equal width, from `low` up to, but without, `high`.
    subroutine kiln_histogram(queue, in, counts, low, high, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, counts
        type(kiln_argument), intent(in), target :: low, high
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_histogram(queue%c, in%c, counts%c, c_argument_of(low), &
                c_argument_of(high)), stat, errmsg)
    end subroutine

    !> Fills a buffer of KILN_UINT32 with raw bits.
    subroutine kiln_random_bits(queue, generator, out, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_philox), intent(inout) :: generator
        type(kiln_buffer), intent(in) :: out
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_random_bits(queue%c, generator, out%c), stat, errmsg)
    end subroutine

    !> Fills a buffer of reals with numbers from `low` up to, but without, `high`.
    subroutine kiln_random_uniform(queue, generator, out, low, high, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_philox), intent(inout) :: generator
        type(kiln_buffer), intent(in) :: out
        real(c_double), intent(in), optional :: low, high
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_random_uniform(queue%c, generator, out%c, real_or(low, 0), real_or(high, &
                1)), stat, errmsg)
    end subroutine

    !> The same with normally distributed numbers.
    subroutine kiln_random_normal(queue, generator, out, mean, deviation, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_philox), intent(inout) :: generator
        type(kiln_buffer), intent(in) :: out
        real(c_double), intent(in), optional :: mean, deviation
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_random_normal(queue%c, generator, out%c, real_or(mean, 0), &
                real_or(deviation, 1)), stat, errmsg)
    end subroutine

    !> The Fourier transform of each complex array of that shape: along `dim`, or else along all.
    !> `direction` is KILN_FORWARD unless it is given.
    subroutine kiln_fft(queue, in, out, shape, dim, direction, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, out
        integer, intent(in) :: shape(:)
        integer, intent(in), optional :: dim, direction
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        if (.not. is_dimension(dim, shape, stat, errmsg)) return
        call report(c_fft(queue%c, in%c, out%c, int(shape, c_size_t), size(shape, kind=c_size_t), &
                axis_of(dim), given_or(direction, KILN_FORWARD)), stat, errmsg)
    end subroutine

    !> The spectra of real arrays of that shape. They have `n/2 + 1` elements where the array has
    !> `n`: along `dim`, or else along the first dimension.
    subroutine kiln_rfft(queue, in, out, shape, dim, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, out
        integer, intent(in) :: shape(:)
        integer, intent(in), optional :: dim
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        if (.not. is_dimension(dim, shape, stat, errmsg)) return
        call report(c_rfft(queue%c, in%c, out%c, int(shape, c_size_t), size(shape, &
                kind=c_size_t), axis_of(dim)), stat, errmsg)
    end subroutine

    !> Undoes kiln_rfft. `shape` is that of a real array.
    subroutine kiln_irfft(queue, in, out, shape, dim, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, out
        integer, intent(in) :: shape(:)
        integer, intent(in), optional :: dim
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        if (.not. is_dimension(dim, shape, stat, errmsg)) return
        call report(c_irfft(queue%c, in%c, out%c, int(shape, c_size_t), size(shape, &
                kind=c_size_t), axis_of(dim)), stat, errmsg)
    end subroutine

    !> Computes what kiln_fft does by the defining sum.
    subroutine kiln_dft(queue, in, out, shape, direction, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, out
        integer, intent(in) :: shape(:)
        integer, intent(in), optional :: direction
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_dft(queue%c, in%c, out%c, int(shape, c_size_t), size(shape, kind=c_size_t), &
                given_or(direction, KILN_FORWARD)), stat, errmsg)
    end subroutine

    !> Writes the transpose of the matrix `in(rows, columns)` to `out(columns, rows)`.
    subroutine kiln_transpose(queue, in, out, rows, columns, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: in, out
        integer, intent(in) :: rows, columns
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        call report(c_transpose(queue%c, in%c, out%c, int(columns, c_size_t), int(rows, &
                c_size_t)), stat, errmsg)
    end subroutine

    !> `c(m, n) = alpha * matmul(a(m, k), b(k, n)) + beta * c`, for column-major matrices as BLAS's
    !> GEMM takes them. With `batch`, each buffer has that many, one after the other.
    subroutine kiln_matmul(queue, a, b, c, m, n, k, alpha, beta, transpose_a, transpose_b, lda, &
            ldb, ldc, batch, stat, errmsg)
        class(kiln_handle), intent(in) :: queue
        type(kiln_buffer), intent(in) :: a, b, c
        integer, intent(in) :: m, n, k
        real(c_double), intent(in), optional :: alpha, beta
        logical, intent(in), optional :: transpose_a, transpose_b
        integer, intent(in), optional :: lda, ldb, ldc, batch
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_matmul_options) :: options
        character(:), allocatable :: message
        integer(c_int32_t) :: status
        ! To C, each matrix is its own transpose, and transpose(c) = transpose(b) transpose(a). So
        ! `a` and `b` change places, in a message too.
        status = c_matmul_options_init(options, c_sizeof(options))
        if (present(alpha)) options%alpha = alpha
        if (present(beta)) options%beta = beta
        if (present(transpose_a)) options%transpose_b = merge(1_c_int32_t, 0_c_int32_t, transpose_a)
        if (present(transpose_b)) options%transpose_a = merge(1_c_int32_t, 0_c_int32_t, transpose_b)
        if (present(lda)) options%ldb = lda
        if (present(ldb)) options%lda = ldb
        if (present(ldc)) options%ldc = ldc
        if (present(batch)) options%batch = batch
        if (status == KILN_OK) then
            status = c_matmul(queue%c, b%c, a%c, c%c, int(n, c_size_t), int(m, c_size_t), int(k, &
                    c_size_t), options)
        end if
        if (status == KILN_ERROR_INVALID_ARGUMENT) then
            call read_text(c_last_error_message(), message)
            call refuse("as the row-major product of b and a: "//message, stat, errmsg)
        else
            call report(status, stat, errmsg)
        end if
    end subroutine

    !> Whether `dim` is left out, or is one of the shape's. If not, it fails.
    logical function is_dimension(dim, shape, stat, errmsg)
        integer, intent(in), optional :: dim
        integer, intent(in) :: shape(:)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        is_dimension = .true.
        if (present(dim)) is_dimension = dim >= 1 .and. dim <= size(shape)
        if (.not. is_dimension) call refuse("'dim' must be from 1 to size(shape)", stat, errmsg)
    end function

    !> C counts from 0, and has -1 for all dimensions.
    integer(c_int32_t) function axis_of(dim)
        integer, intent(in), optional :: dim
        axis_of = given_or(dim, 0) - 1_c_int32_t
    end function

    integer(c_int32_t) function given_or(given, otherwise)
        integer, intent(in), optional :: given
        integer, intent(in) :: otherwise
        given_or = int(otherwise, c_int32_t)
        if (present(given)) given_or = int(given, c_int32_t)
    end function

    real(c_double) function real_or(given, otherwise)
        real(c_double), intent(in), optional :: given
        integer, intent(in) :: otherwise
        real_or = real(otherwise, c_double)
        if (present(given)) real_or = given
    end function
end module
