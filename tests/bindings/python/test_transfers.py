import itertools
from fractions import Fraction

import kiln
import numpy as np
import pytest

NUMBERS = "? i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8".split()
CUBE = np.arange(24, dtype=np.int32).reshape(2, 3, 4)


@pytest.mark.parametrize(
    "array",
    [
        CUBE,
        CUBE.T,
        CUBE[:, ::-1, 1::2],
        CUBE.astype(">i4"),
        np.asfortranarray(CUBE * 1j).astype(">c8"),
        np.broadcast_to(np.float16(3), (2, 2)),
        np.frombuffer(bytes(range(17)), "<u4", offset=1),
        np.array([([1, 2], 3)], [("a", ">i2", 2), ("b", "<f8")]),
        np.array([(b"ab", True)], [("name", "S4"), ("on", "?")]),
        np.array(2.5),
        np.zeros((0, 3)),
    ],
)
def test_an_array_comes_back_equal_whatever_its_strides_and_byte_order(queue, array):
    buffer = queue.upload(array)
    assert (buffer.shape, buffer.nbytes) == (array.shape, array.nbytes)
    expected = array.astype(array.dtype.newbyteorder("="))
    assert queue.download(buffer).dtype == expected.dtype
    assert queue.download(buffer.reshape(-1).view("u1")).tobytes() == expected.tobytes()
    assert np.array_equal(np.asarray(buffer), array)


def holds(dtype, value):
    """By Python's exact arithmetic."""
    if dtype.kind == "f":
        with np.errstate(over="ignore"):
            stored = float(dtype.type(float(value)))
        return np.isfinite(stored) and Fraction(stored) == value
    low, high = (
        (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    )
    return value.denominator == 1 and int(low) <= value <= int(high)


def test_a_number_is_converted_if_and_only_if_it_keeps_its_value(one_device):
    queue = one_device.queue()
    edges = [
        2**bits + step
        for bits in (0, 7, 8, 11, 15, 24, 31, 53, 63, 64)
        for step in (-1, 0, 1)
    ]
    values = [
        Fraction(sign * edge) for edge in [*edges, 0.5, 2.0**-30] for sign in (1, -1)
    ]
    for had, wanted in itertools.product(map(np.dtype, NUMBERS), repeat=2):
        for value in (each for each in values if holds(had, each)):
            array = np.array([float(value) if had.kind == "f" else int(value)], had)
            if holds(wanted, value):
                assert (
                    Fraction(queue.download(queue.upload(array, dtype=wanted)).item())
                    == value
                )
            else:
                with pytest.raises(kiln.ArgumentError, match="can't hold exactly"):
                    queue.upload(array, dtype=wanted)


def test_nans_and_infinities_stay_floats(one_device):
    queue = one_device.queue()
    odd = np.array([np.nan, np.inf, -np.inf])
    assert np.array_equal(queue.upload(odd, dtype=np.float32), odd, equal_nan=True)
    for value, dtype in itertools.product(odd, ("i8", "u1", "?")):
        with pytest.raises(kiln.ArgumentError):
            queue.upload(np.array([value]), dtype=dtype)


@pytest.mark.parametrize(
    "given",
    [
        np.array(["a"]),
        np.array([None]),
        np.zeros(1, "M8[s]"),
        np.zeros(1, np.longdouble),
        np.zeros(1, [("a", "O")]),
        np.ma.masked_less([1, 2], 2),
        [[1], [1, 2]],
        [2**70],
        {"a": 1},
    ],
)
def test_what_no_kernel_could_read_is_refused(one_device, given):
    with pytest.raises(kiln.ArgumentError, match="upload"):
        one_device.queue().upload(given)


def test_a_transfer_needs_shapes_that_mean_the_same(queue):
    buffer = queue.upload(np.zeros((2, 3), np.int32))
    queue.upload(np.arange(6), buffer)
    for shape in ((3, 2), (5,), (2, 4)):
        with pytest.raises(kiln.ArgumentError, match="shape"):
            queue.upload(np.zeros(shape, np.int32), buffer)
        with pytest.raises(kiln.ArgumentError, match="shape"):
            queue.download(buffer, np.zeros(shape, np.int32))
    assert queue.download(buffer).tolist() == [[0, 1, 2], [3, 4, 5]]


def test_a_download_fills_any_array_that_holds_the_values_and_else_leaves_it(queue):
    buffer = queue.upload(np.int32([1, 300]))
    wide = np.zeros((2, 2), ">f8")
    queue.download(buffer, wide[:, 1])
    assert wide.tolist() == [[0, 1], [0, 300]]
    narrow = np.full(2, 7, np.uint8)
    with pytest.raises(kiln.ArgumentError, match="300"):
        queue.download(buffer, narrow)
    assert narrow.tolist() == [7, 7]


def test_slices_and_views_share_their_memory(queue):
    buffer = queue.upload(CUBE)
    queue.fill(buffer[1:].reshape(-1, 2)[-2:], -1)
    queue.copy(buffer.reshape(24)[:2], buffer.reshape(24)[4:6])
    expected = CUBE.copy()
    expected[1, 2], expected[0, 1, :2] = -1, [0, 1]
    assert np.array_equal(buffer, expected)
    assert np.array_equal(buffer.view("i8"), expected.view("i8"))
    assert buffer[5:].shape == (0, 3, 4)
    for wrong in (
        lambda: buffer[::2],
        lambda: buffer[0],
        lambda: buffer.reshape(5),
        lambda: buffer.view(">i4"),
    ):
        with pytest.raises(kiln.ArgumentError):
            wrong()


def test_a_fill_converts_as_an_argument_is_converted(queue):
    floats, integers = queue.allocate(2, np.float32), queue.allocate(2, np.uint8)
    queue.fill(floats, 0.1)
    assert queue.download(floats).tolist() == [np.float32(0.1)] * 2
    for wrong in (1.0, 256, -1, "1", [1, 2]):
        with pytest.raises(kiln.ArgumentError, match="fill: the value"):
            queue.fill(integers, wrong)
    with pytest.raises(
        kiln.ArgumentError, match="can't copy elements of float to those of uchar"
    ):
        queue.copy(floats, integers)


def test_too_much_memory_is_an_error(queue):
    with pytest.raises(kiln.DeviceError) as caught:
        queue.allocate(2**50, np.float32)
    assert caught.value.code == kiln.ErrorCode.out_of_memory
    for shape in (-1, (2**40, 2**40), 2.0):
        with pytest.raises(kiln.ArgumentError):
            queue.allocate(shape, np.float32)
