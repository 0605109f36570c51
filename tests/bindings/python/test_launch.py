import re

import kiln
import numpy as np
import pytest


def refused(text):
    return pytest.raises(kiln.ArgumentError, match=re.escape(text))


def test_saxpy_takes_its_arguments_by_position_or_by_name(queue, kernels):
    saxpy = kernels.kernel("saxpy")
    x = queue.upload(np.arange(4, dtype=np.float32))
    y = queue.allocate(4, np.float32)
    queue.fill(y, 1)
    queue.launch(saxpy, 4, 2.0, x, y)
    queue.launch(saxpy, (4,), np.float32(10), y=y, x=x)
    queue.launch(saxpy, np.int64(4), y=y, a=100, x=x, local=2)
    assert queue.download(y).tolist() == [1, 113, 225, 337]


def test_a_wrong_call_names_the_parameter_and_queues_nothing(queue, kernels):
    saxpy = kernels.kernel("saxpy")
    y = queue.upload(np.ones(4, np.float32))
    for arguments, named, message in [
        ((2.0, y), {}, "parameter 3 'y' is missing"),
        ((2.0, y, y, y), {}, "takes 3 arguments"),
        ((2.0,), {"y": y}, "parameter 2 'x' is missing"),
        ((2.0, y), {"x": y, "y": y}, "parameter 2 'x' is given twice"),
        ((2.0, y), {"yy": y}, "has no parameter 'yy'; it has a, x, y"),
        ((2.0, y, y.view(np.int32)), {}, "'y' is 'global float*', but got Buffer<int>"),
        ((y, y, y), {}, "'a' is 'float', but got Buffer<float>"),
        ((2.0, 1.0, y), {}, "parameter 2 'x'"),
        (("2", y, y), {}, "parameter 1 'a'"),
        ((2.0, object(), y), {}, "parameter 2 'x'"),
        ((2**24 + 1, y, y), {}, "which it can't hold exactly"),
        ((2**80, y, y), {}, "parameter 1 'a'"),
        ((1j, y, y), {}, "parameter 1 'a'"),
    ]:
        with refused(message):
            queue.launch(saxpy, 4, *arguments, **named)
    assert queue.download(y).tolist() == [1] * 4


@pytest.mark.parametrize(
    "size", [-1, 4.0, "4", (), (1, 1, 1, 1), 2**70, None, (4, None)]
)
def test_a_wrong_range_is_refused(queue, kernels, size):
    with pytest.raises(kiln.ArgumentError):
        queue.launch(kernels.kernel("cells"), size, queue.allocate(4, np.int32))


def test_scalars_and_vectors_arrive_with_their_values(queue, kernels):
    scalars = kernels.kernel("scalars")
    out = np.zeros(6, np.int64)
    queue.launch(
        scalars, 1, out, -128, 2**32 - 1, 2**64 - 1, np.float16(7), (1, 2, 3.0), 4 + 5j
    )
    assert out.tolist() == [-128, 2**32 - 1, -1, 7, 6, 5]
    queue.launch(
        scalars,
        1,
        out,
        True,
        np.int8(3),
        np.uint64(9),
        np.array(2.0),
        np.ones(4),
        [1, 8],
    )
    assert out.tolist() == [1, 3, 9, 2, 3, 8]
    right = {"c": 0, "u": 0, "big": 0, "f": 0, "v": (0, 0, 0), "z": (0, 0)}
    for name, wrong in [
        ("c", 128),
        ("u", -1),
        ("u", 1.0),
        ("big", 2**64),
        ("v", (1, 2)),
        ("z", 1.0),
    ]:
        with refused(f"'{name}'"):
            queue.launch(scalars, 1, out, **right | {name: wrong})


def test_a_launch_may_have_more_arguments_than_are_usual(queue, kernels):
    out = np.zeros(1, np.int32)
    queue.launch(kernels.kernel("many"), 1, out, *range(17))
    assert out[0] == sum(range(16)) - 16


def test_the_keyword_offset_is_the_kernels_until_that_has_its_argument(queue, kernels):
    ids = kernels.kernel("ids")
    out = np.zeros(2, np.int32)
    queue.launch(ids, 2, out, offset=7, local=2)
    assert out.tolist() == [7002, 7012]
    queue.launch(ids, 2, out, 3, offset=5, local=1)
    assert out.tolist() == [3051, 3061]
    queue.launch(ids, kiln.Range(2, local=1, offset=4), out, offset=9)
    assert out.tolist() == [9041, 9051]


def test_a_range_counts_the_width_first(queue, kernels):
    for size in ((4, 2), [4, 2], kiln.grid((2, 2), 2)):
        out = np.zeros((2, 4), np.int32)
        queue.launch(kernels.kernel("cells"), size, out)
        assert out.tolist() == [[0] * 4, [1] * 4]


def test_local_memory_and_null_pointers(queue, kernels):
    data = np.arange(8, dtype=np.int32)
    queue.launch(kernels.kernel("reverse"), 8, data, kiln.Local(4, np.int32), local=4)
    assert data.tolist() == [3, 2, 1, 0, 7, 6, 5, 4]
    with refused("parameter 2 'tile'"):
        queue.launch(
            kernels.kernel("reverse"), 8, data, kiln.Local(4, np.float32), local=4
        )
    queue.launch(kernels.kernel("is_null"), 1, None, data)
    assert data[0] == 1


def test_a_numpy_array_that_the_kernel_writes_gets_the_result(queue, kernels):
    saxpy = kernels.kernel("saxpy")
    whole = np.zeros((3, 2), ">f4")
    queue.launch(saxpy, 3, 2, np.arange(6)[::-2], whole[:, 1])
    queue.launch(saxpy, 3, 1, [0.5, 0.5, 0.5], whole[:, 0])
    assert whole.tolist() == [[0.5, 10], [0.5, 6], [0.5, 2]]
    y = np.ones(4, np.float32)
    queue.launch(saxpy, 4, 2, y, y)
    assert y.tolist() == [3] * 4


def test_an_array_that_cant_take_the_result_or_changes_on_the_way_is_refused(
    queue, kernels
):
    y = np.ones(4, np.float32)
    for x, out, message in [
        (np.full(4, 0.1), y, "'x' takes float32, but got float64 with the value 0.1"),
        (y, np.ones(4), "'y' takes float32, but got float64, and it may be written"),
        (y, [1.0] * 4, "'y' may be written, but got a list"),
        (y, np.broadcast_to(np.float32(1), 4), "'y' may be written"),
        (y[1:], y[:3], "'y' overlaps"),
        (np.ma.masked_less(y, 0), y, "'x' is a masked array"),
        (np.ones(4, np.complex64), y, "parameter 2 'x'"),
    ]:
        with refused(message):
            queue.launch(kernels.kernel("saxpy"), 3, 2, x, out)
    assert y.tolist() == [1] * 4


def test_rows_of_three_are_not_taken_for_float3s(queue, kernels):
    lengths = kernels.kernel("lengths")
    out = np.zeros(4, np.float32)
    rows = np.tile(np.float32([2, 3, 6, 100]), (4, 1))
    for given in (rows[:, :3], queue.upload(rows[:, :3])):
        with refused("rows of three"):
            queue.launch(lengths, 4, given, out)
    queue.launch(lengths, 4, rows, out)
    assert out == pytest.approx([7] * 4)


def test_complex_numbers_pass_for_float2s(queue, kernels):
    out = np.zeros(2, np.float32)
    queue.launch(kernels.kernel("imaginary"), 2, np.complex64([1 + 2j, 3 + 4j]), out)
    assert out.tolist() == [2, 4]
    with refused("parameter 1 'z'"):
        queue.launch(kernels.kernel("imaginary"), 2, np.complex128([1j, 2j]), out)


def test_an_image_is_read_through_a_sampler(queue, kernels):
    image = queue.create_image((3, 2), "rgba", "unorm8")
    pixels = np.arange(24).reshape(2, 3, 4)
    queue.upload(pixels, image)
    out = np.zeros(4, np.float32)
    queue.launch(
        kernels.kernel("sample"), 1, image, kiln.Sampler(addressing="clamp"), out
    )
    assert out * 255 == pytest.approx([20, 21, 22, 23])
    assert queue.download(queue.copy(image)).tolist() == pixels.tolist()
    with refused("the shape (3, 2, 4) to (2, 3, 4)"):
        queue.upload(pixels.transpose(1, 0, 2), image)
    queue.fill(image, (1, 2, 3, 4))
    assert queue.download(image).tolist() == [[[1, 2, 3, 4]] * 3] * 2


def test_a_graph_replays_its_steps_with_the_arguments_it_then_has(
    device, queue, kernels
):
    x = queue.upload([1, 2], dtype=np.float32)
    y, kept = queue.allocate(2, np.float32), queue.allocate(2, np.float32)
    graph = device.create_graph()
    graph.fill(y, 1)
    step = graph.launch(kernels.kernel("saxpy"), 2, 2.0, x=x, y=y)
    graph.copy(y, kept)
    total = kiln.algorithms.reduce(graph, kept)
    queue.replay(graph)
    assert queue.download(total) == 8
    graph.set_argument(step, "a", 10)
    queue.replay(graph)
    assert queue.download(kept).tolist() == [11, 21]
    with refused("parameter 2 'x'"):
        graph.set_argument(step, 1, x.view(np.int32))
    with refused("a graph takes no array in host memory"):
        graph.set_argument(step, "x", np.ones(2, np.float32))


def test_an_event_orders_two_queues(device, queue, kernels):
    y = queue.upload(np.zeros(1, np.float32))
    other = device.create_queue()
    start = other.record()
    other.launch(kernels.kernel("slow_add"), 1, y, 5, 3_000_000)
    end = other.record()
    queue.wait(end)
    assert queue.download(y)[0] == 5
    assert end.done() and kiln.elapsed(start, end) > 0


def test_a_checked_run_raises_its_findings(one_device):
    device = kiln.Runtime(check="bounds").device(one_device.selector)
    text = (
        "kernel void overrun(global int* out) {\n    out[get_global_id(0) + 1] = 1;\n}"
    )
    overrun = device.build(kiln.Source.from_text(text, "overrun.cl")).kernel("overrun")
    queue = device.queue()
    queue.launch(overrun, 4, queue.allocate(4, np.int32))
    with pytest.raises(kiln.CheckError) as caught:
        queue.finish()
    (found,) = caught.value.findings
    assert (found.check, found.file, found.line) == ("bounds", "overrun.cl", 2)
    assert (found.variable, found.element, found.size, found.work_item) == (
        "out",
        4,
        4,
        (3, 0, 0),
    )
