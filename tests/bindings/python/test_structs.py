import re

import kiln
import numpy as np
import pytest

BOUNDS = np.dtype([("low", "i2"), ("high", "i2")])
FIELDS = [
    ("position", "f4", 3),
    ("tag", "i1"),
    ("id", "i8"),
    ("bounds", BOUNDS, 2),
    ("speed", "i4"),
]


def particle(**changes):
    """As OpenCL C's rules lay it out, but for the fields that are given as (name, type, offset)."""
    fields = {
        "position": ("position", ("f4", 3), 0),
        "tag": ("tag", "i1", 16),
        "id": ("id", "i8", 24),
        "bounds": ("bounds", (BOUNDS, 2), 32),
        "speed": ("speed", "i4", 40),
    }
    size = changes.pop("size", 48)
    names, formats, offsets = zip(*filter(None, (fields | changes).values()))
    return np.dtype(
        {"names": names, "formats": formats, "offsets": offsets, "itemsize": size}
    )


def two_particles(dtype):
    particles = np.zeros(2, dtype)
    particles["position"] = [[1, 2, 3], [4, 5, 6]]
    particles["tag"], particles["id"], particles["speed"] = 10, [100, 200], 1
    particles["bounds"]["high"][:, 1] = 1000
    return particles


STEP = {
    "position": (1, 1, 0.5),
    "tag": 0,
    "id": 5,
    "bounds": [(0, 0), (0, 0)],
    "speed": 0,
}


def check_advanced(particles):
    assert particles["position"].tolist() == [[2, 3, 3.5], [5, 6, 6.5]]
    assert particles["id"].tolist() == [1116, 1216]


def test_a_kernel_tells_the_dtype_of_its_struct(kernels):
    advance = kernels.kernel("advance")
    # An enum's sign is the compiler's choice.
    assert advance.dtype("all") in (particle(), particle(speed=("speed", "u4", 40)))
    assert advance.dtype(1) == advance.dtype("all")


@pytest.mark.parametrize("by", [STEP, tuple(STEP.values())])
def test_a_buffer_with_the_kernels_layout_is_taken(queue, kernels, by):
    particles = queue.upload(two_particles(particle()))
    queue.launch(kernels.kernel("advance"), 2, particles, by)
    check_advanced(queue.download(particles))


@pytest.mark.parametrize("order", "<>")
def test_a_packed_array_is_converted_field_by_field_both_ways(queue, kernels, order):
    advance = kernels.kernel("advance")
    packed = np.dtype(FIELDS[::-1]).newbyteorder(order)
    by = np.zeros((), packed)
    by["position"], by["id"] = (1, 1, 0.5), 5
    particles = two_particles(packed)
    queue.launch(advance, 2, particles, by[()])
    check_advanced(particles)
    buffer = queue.upload(two_particles(packed), dtype=advance.dtype("all"))
    queue.launch(advance, 2, buffer, by)
    check_advanced(queue.download(buffer, np.zeros(2, packed)))


@pytest.mark.parametrize(
    "dtype, message",
    [
        (np.dtype(FIELDS), "field 'tag' is at byte 16 in the kernel, but at 12"),
        (particle(id=("id", "f8", 24)), "field 'id' is long in the kernel, but double"),
        (particle(id=("id", "u8", 24)), "field 'id' is long in the kernel, but ulong"),
        (
            particle(id=("key", "i8", 24)),
            "the field 'key' is, at byte 24, the kernel has 'id'",
        ),
        (particle(tag=None), "field 'tag' is missing"),
        (particle(size=64), "it has 48 bytes in the kernel, but 64"),
        (
            particle(position=("position", ("f4", 2), 0)),
            "is float3 in the kernel, but float[2]",
        ),
        (
            particle(bounds=("bounds", ([("high", "i2"), ("low", "i2")], 2), 32)),
            "field 'bounds[0].high' is at byte 2 in the kernel, but at 0",
        ),
        (np.dtype("f4"), "but got Buffer<float>"),
    ],
)
def test_a_buffer_with_another_layout_is_refused_by_its_field(
    queue, kernels, dtype, message
):
    advance = kernels.kernel("advance")
    queue.launch(advance, 0, queue.allocate(2, particle()), STEP)
    with pytest.raises(
        kiln.ArgumentError, match="parameter 1 'all'.*" + re.escape(message)
    ):
        queue.launch(advance, 2, queue.allocate(2, dtype), STEP)


@pytest.mark.parametrize(
    "by, message",
    [
        (STEP | {"mass": 1}, "has no field 'mass'"),
        ({"id": 5}, "field 'position' is missing"),
        (STEP | {"tag": 200}, "field 'tag' takes int8"),
        (STEP | {"id": 1.0}, "field 'id' takes int64, but got float64"),
        (STEP | {"bounds": [(0, 0)]}, "field 'bounds' takes 2 values"),
        ((1, 2), "takes 5 values, but got 2"),
    ],
)
def test_a_wrong_value_is_refused_by_its_field(queue, kernels, by, message):
    with pytest.raises(
        kiln.ArgumentError, match="parameter 2 'by'.*" + re.escape(message)
    ):
        queue.launch(kernels.kernel("advance"), 2, queue.allocate(2, particle()), by)


def test_fields_of_one_type_in_another_order_are_not_misread(queue, kernels):
    swapped = np.array([(1, 2)], [("y", "f4"), ("x", "f4")])
    out = np.zeros(1, np.float32)
    queue.launch(kernels.kernel("heights"), 1, swapped, out)
    assert out[0] == 1
    for name in ("heights", "imaginary"):
        with pytest.raises(kiln.ArgumentError, match="parameter 1"):
            queue.launch(kernels.kernel(name), 1, queue.upload(swapped), out)


def test_bytes_of_the_right_size_are_taken_as_they_are(queue, kernels):
    out = np.zeros(1, np.float32)
    queue.launch(
        kernels.kernel("heights"), 1, queue.upload(np.float32([3, 4])).view("V8"), out
    )
    assert out[0] == 4


def test_one_member_stands_for_a_union(queue, kernels):
    negate = kernels.kernel("negate")
    words = np.array([(1.5,), (-2,)], [("value", "f4")])
    queue.launch(negate, 2, words)
    assert words["value"].tolist() == [-1.5, 2]
    buffer = queue.upload(words, dtype=negate.dtype(0))
    queue.launch(negate, 2, buffer)
    assert queue.download(buffer)["value"].tolist() == [1.5, -2]


def test_the_fields_of_cuda_cpp_and_of_linked_files_are_checked_too(device, queue):
    cuda = (
        "struct P { int id; float3 v; };\n__global__ void k(P* p) { p->v.z = p->id; }"
    )
    linked = [
        "typedef struct { float id; } P;\nfloat same(float x) { return x; }",
        "typedef struct { int id; float v[3]; } P;\nfloat same(float x);\n"
        "kernel void k(global P* p) { p->v[2] = same(p->id); }",
    ]
    sources = [[kiln.Source.from_text(text, f"{len(text)}.cl") for text in linked]]
    if device.backend != "opencl":
        sources.append(kiln.Source.from_text(cuda, "k.cu"))
    for source in sources:
        kernel = device.build(source).kernel("k")
        right = queue.upload(np.array([(7, (0, 0, 0))], [("id", "i4"), ("v", "f4", 3)]))
        queue.launch(kernel, 1, right)
        assert queue.download(right)["v"].tolist() == [[0, 0, 7]]
        with pytest.raises(
            kiln.ArgumentError, match="field 'id' is int in the kernel, but float"
        ):
            queue.launch(kernel, 1, right.view([("id", "f4"), ("v", "f4", 3)]))


def test_cudas_float3_takes_rows_of_three_and_a_bit_field_only_bytes(device, queue):
    if device.backend == "opencl":
        pytest.skip("OpenCL runs no CUDA C++")
    text = """
        struct Flags { int low : 3, high : 5; };
        __global__ void shift(float3* v, float3 by, Flags* flags) { v[threadIdx.x].y += by.z; }"""
    shift = device.build(kiln.Source.from_text(text, "shift.cu")).kernel("shift")
    rows = np.zeros((2, 3), np.float32)
    queue.launch(shift, 2, rows, (1, 2, 3), queue.allocate(1, "V4"), local=2)
    assert rows.tolist() == [[0, 3, 0]] * 2
    with pytest.raises(kiln.ArgumentError, match="'v' takes rows of 3"):
        queue.launch(shift, 2, np.zeros((3, 4), np.float32), (1, 2, 3), None)
    with pytest.raises(kiln.ArgumentError, match="'flags'.*bit-fields"):
        queue.launch(
            shift,
            2,
            rows,
            (1, 2, 3),
            queue.allocate(1, [("low", "i2"), ("high", "i2")]),
        )


def test_a_list_of_tuples_and_a_string_become_structs(one_device):
    queue = one_device.queue()
    chars = np.dtype([("name", "i1", 3), ("id", "i2")])
    named = queue.upload(
        np.array([(b"ab", 7)], [("name", "S3"), ("id", "i8")]), dtype=chars
    )
    assert queue.download(named).tobytes() == b"ab\0\7\0"
    queue.upload([((1, 2, 3), 4)], named)
    assert queue.download(named).tobytes() == bytes([1, 2, 3, 4, 0])
    with pytest.raises(kiln.ArgumentError, match=r"\[1\]: field 'id' takes int16"):
        queue.upload([((1, 2, 3), 4), ((1, 2, 3), 4.5)], dtype=chars)


def test_a_struct_is_not_checked_against_sources_that_have_changed(
    one_device, tmp_path
):
    file = tmp_path / "pair.cl"
    text = "typedef struct {{ float {}; }} Pair;\nkernel void k(global Pair* p) {{ p->a = 1; }}"
    file.write_text(text.format("a, b"))
    program = one_device.build(file)
    file.write_text(text.format("b, a"))
    queue = one_device.queue()
    pair = queue.upload(np.zeros(1, [("b", "f4"), ("a", "f4")]))
    with pytest.raises(kiln.ArgumentError, match="its sources have changed"):
        queue.launch(program.kernel("k"), 1, pair)
    assert program.sources_changed()
    queue.launch(program.rebuild().kernel("k"), 1, pair)
    assert queue.download(pair).tolist() == [(0, 1)]
