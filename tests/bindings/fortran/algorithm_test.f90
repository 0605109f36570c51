! Each algorithm once, against Fortran's intrinsics where it has them.
module algorithm_test
    use harness
    implicit none

contains

    subroutine run_algorithm_tests()
        call run("reductions and scans", reductions)
        call run("expressions", expressions)
        call run("reductions of parts", parts)
        call run("selections", selections)
        call run("sorts, searches and moves", sorts)
        call run("random numbers", random_numbers)
        call run("Fourier transforms", fourier)
        call run("matrices are column-major", matrices)
    end subroutine

    subroutine reductions()
        type(kiln_buffer) :: in, one, out
        in = ints([3, -1, 4, 2])
        one = ints([0])
        out = ints([0, 0, 0, 0])
        call kiln_reduce(queue, in, one, start=kiln_arg(100))
        call check_holds(one, [108], "a sum with a start")
        call kiln_reduce(queue, in, one, kiln_operation_maximum())
        call check_holds(one, [4], "the maximum")
        call kiln_inclusive_scan(queue, in, out, kiln_operation("a + b", "0", commutes=.true.))
        call check_holds(out, [3, 2, 6, 8], "an inclusive scan")
        call kiln_exclusive_scan(queue, in, out, kiln_operation_sum(), kiln_arg(100))
        call check_holds(out, [100, 103, 102, 106], "an exclusive scan")
        call kiln_dot(queue, in, ints([1, 10, 100, 1000]), one)
        call check_holds(one, [2393], "dot")
        call kiln_argmin(queue, in, one)
        call check_holds(one, [1], "argmin")
        call kiln_argmax(queue, in, one)
        call check_holds(one, [2], "argmax")
    end subroutine

    subroutine expressions()
        type(kiln_buffer) :: in, one, out
        type(kiln_graph) :: graph
        in = ints([3, -1, 4, 2])
        one = ints([0])
        out = ints([0, 0, 0])
        call kiln_graph_create(device, graph)
        call keep(graph)
        call kiln_transform(graph, out, "a * i", [kiln_input("a", kiln_arg(5))])
        call kiln_queue_replay(queue, graph)
        call check_holds(out, [0, 5, 10], "transform")
        call kiln_transform_reduce(queue, one, "x * i", [kiln_input("x", kiln_arg(in))])
        call check_holds(one, [13], "transform_reduce")
        call kiln_count_if(queue, in, one, "x > limit", [kiln_input("limit", kiln_arg(1))])
        call check_holds(one, [3], "count_if")
        call kiln_transform(device, out, "0", stat=stat, errmsg=errmsg)
        call check_failure(KILN_ERROR_INVALID_HANDLE, "but is a kiln_device")
    end subroutine

    subroutine parts()
        integer, parameter :: grid(3, 2) = reshape([1, 2, 3, 4, 5, 6], [3, 2])
        type(kiln_buffer) :: in, out, keys, count
        in = ints([grid])
        out = ints([0, 0, 0])
        keys = ints([0, 0, 0])
        count = ints([0])
        call kiln_reduce_segments(queue, in, ints([0, 1, 1, 6]), out)
        call check_holds(out, [1, 0, 20], "segments")
        call kiln_reduce_axis(queue, in, out, shape(grid), dim=2)
        call check_holds(out, sum(grid, dim=2), "an axis")
        call kiln_reduce_axis(queue, in, out, shape(grid), 0, stat=stat, errmsg=errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "'dim'")
        call kiln_reduce_by_key(queue, ints([7, 7, 8, 7, 7, 7]), in, keys, out, count)
        call check_holds(keys, [7, 8, 7], "the keys")
        call check_holds(out, [3, 3, 15], "their sums")
        call check_holds(count, [3], "their number")
    end subroutine

    subroutine selections()
        type(kiln_buffer) :: in, out, count
        type(kiln_input) :: limit(1)
        in = ints([1, 5, 5, 2, 6])
        out = ints([0, 0, 0, 0, 0])
        count = ints([0])
        limit = kiln_input("limit", kiln_arg(4))
        call kiln_copy_if(queue, in, out, count, "x > limit", limit)
        call check_holds(out, [5, 5, 6, 0, 0], "copy_if")
        call check_holds(count, [3], "the count")
        call kiln_unique(queue, in, out, count)
        call check_holds(out, [1, 5, 2, 6, 0], "unique")
        call kiln_partition(queue, in, out, count, "x > limit", limit)
        call check_holds(out, [5, 5, 6, 2, 1], "partition")
        call kiln_stable_partition(queue, in, out, count, "x > limit", limit)
        call check_holds(out, [5, 5, 6, 1, 2], "stable_partition")
    end subroutine

    subroutine sorts()
        type(kiln_buffer) :: in, keys, out, sorted
        in = ints([30, -10, 20])
        keys = ints([0, 0, 0])
        out = ints([0, 0, 0])
        sorted = ints([10, 20, 20])
        call kiln_sort(queue, in, out, KILN_DESCENDING)
        call check_holds(out, [30, 20, -10], "sort")
        call kiln_sort_by_key(queue, in, ints([1, 2, 3]), keys, out)
        call check_holds(keys, [-10, 20, 30], "the keys")
        call check_holds(out, [2, 3, 1], "their values")
        call kiln_argsort(queue, in, out)
        call check_holds(out, [1, 2, 0], "argsort")
        call kiln_sort_by(queue, in, KILN_INT32, "abs(x - m)", [kiln_input("m", kiln_arg(21))])
        call check_holds(in, [20, 30, -10], "sort_by")
        call kiln_lower_bound(queue, sorted, ints([20, 5, 99]), out)
        call check_holds(out, [1, 0, 3], "lower_bound")
        call kiln_upper_bound(queue, sorted, ints([20, 5, 10]), out)
        call check_holds(out, [3, 0, 1], "upper_bound")
        call kiln_gather(queue, ints([7, 8, 9]), ints([2, 0, 1]), out)
        call check_holds(out, [9, 7, 8], "gather")
        call kiln_scatter(queue, ints([7, 8, 9]), ints([2, 0, 1]), out)
        call check_holds(out, [8, 9, 7], "scatter")
        call kiln_histogram(queue, sorted, out, kiln_arg(0), kiln_arg(30))
        call check_holds(out, [0, 1, 2], "histogram")
    end subroutine

    subroutine random_numbers()
        type(kiln_philox) :: generator
        type(kiln_buffer) :: bits, numbers
        integer :: words(4)
        real :: got(4)
        call kiln_buffer_create(queue, KILN_UINT32, 4, bits)
        call keep(bits)
        call kiln_random_bits(queue, generator, bits)
        call kiln_queue_download(queue, bits, words, KILN_UINT32)
        ! The known answer of Philox4x32-10 for a key and a counter of zeros.
        call check(words(1) == int(z"6627e8d5") .and. generator%block == 1, "the bits")
        numbers = reals([0, 0, 0, 0])
        call kiln_random_uniform(queue, generator, numbers, low=0.9d0)
        call kiln_queue_download(queue, numbers, got)
        call check(all(got >= 0.9 .and. got < 1) .and. maxval(got) > minval(got), "uniform")
        call kiln_random_normal(queue, generator, numbers, mean=3d0, deviation=0d0)
        call check_holds(numbers, [3, 3, 3, 3], "normal")
    end subroutine

    subroutine fourier()
        complex :: got(4)
        type(kiln_buffer) :: signal, spectrum, back
        call kiln_buffer_create_from(queue, cmplx([0, 4, 0, 0]), signal)
        call keep(signal)
        call kiln_fft(queue, signal, signal, [4], dim=1, direction=KILN_INVERSE)
        call kiln_queue_download(queue, signal, got)
        call check(all(abs(got - [(1, 0), (0, 1), (-1, 0), (0, -1)]) < 1e-5), "fft")
        call kiln_dft(queue, signal, signal, [4])
        call kiln_queue_download(queue, signal, got)
        call check(all(abs(got - [0, 4, 0, 0]) < 1e-5), "dft")
        call kiln_buffer_create(queue, KILN_COMPLEX_FLOAT32, 3, spectrum)
        call keep(spectrum)
        call kiln_rfft(queue, reals([1, 2, 3, 4]), spectrum, [4])
        call kiln_queue_download(queue, spectrum, got(:3))
        call check(all(abs(got(:3) - [(10, 0), (-2, 2), (-2, 0)]) < 1e-5), "rfft")
        back = reals([0, 0, 0, 0])
        call kiln_irfft(queue, spectrum, back, [4])
        call check_holds(back, [1, 2, 3, 4], "irfft")
    end subroutine

    subroutine matrices()
        integer, parameter :: a(2, 3) = reshape([1, 2, 3, 4, 5, 6], [2, 3])
        integer, parameter :: b(3, 4) = reshape([1, 0, 2, 7, -3, 1, 0, 0, 5, 2, 2, 9], [3, 4])
        type(kiln_buffer) :: flipped, c
        flipped = reals([0*a])
        c = reals([0*matmul(a, b)])
        call kiln_transpose(queue, reals([a]), flipped, 2, 3)
        call check_holds(flipped, [transpose(a)], "transpose")
        call kiln_matmul(queue, reals([a]), reals([b]), c, 2, 4, 3)
        call check_holds(c, [matmul(a, b)], "matmul")
        ! The transpose of `a`, with a fourth row that isn't part of it.
        call kiln_matmul(queue, reals([a(1, :), 99, a(2, :), 99]), reals([b]), c, 2, 4, 3, &
                alpha=3d0, beta=-1d0, transpose_a=.true., lda=4)
        call check_holds(c, [2*matmul(a, b)], "matmul with options")
        call kiln_matmul(queue, c, reals([b]), c, 2, 4, 3, stat=stat, errmsg=errmsg)
        call check_failure(KILN_ERROR_INVALID_ARGUMENT, "product of b and a")
    end subroutine
end module
