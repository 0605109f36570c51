"""NumPy is the reference. The kernels themselves are tested in C++, so one device will do."""

import kiln
import numpy as np
import pytest
from kiln import algorithms

RANDOM = np.random.default_rng(1)
INTEGERS = RANDOM.integers(-50, 50, (3, 5, 7), np.int32)
FLAT = INTEGERS.reshape(-1)


@pytest.fixture
def queue(one_device):
    return one_device.queue()


def same(result, expected):
    result = np.asarray(result)
    return result.shape == np.shape(expected) and np.array_equal(result, expected)


def close(result, expected):
    result = np.asarray(result)
    return result.shape == expected.shape and np.allclose(result, expected, atol=1e-3)


def test_a_reduction_gives_a_number_or_fills_out(device):
    queue = device.queue()
    buffer = queue.upload(INTEGERS)
    total = algorithms.reduce(queue, buffer)
    assert (total, type(total)) == (INTEGERS.sum(), np.int32)
    out = queue.allocate(1, np.int32)
    assert algorithms.reduce(queue, buffer, start=5, out=out) is out
    assert same(out, [INTEGERS.sum() + 5])


def test_a_reduction_has_operations_accumulators_and_axes(queue):
    assert algorithms.reduce(queue, INTEGERS, "maximum") == INTEGERS.max()
    assert algorithms.reduce(queue, np.full(9, 200, np.uint8), dtype=np.int64) == 1800
    either = algorithms.Operation("a | b", "0", commutes=True)
    assert algorithms.reduce(queue, np.int32([1, 4, 5]), either) == 5
    for axis in (0, 1, -1):
        assert same(algorithms.reduce(queue, INTEGERS, axis=axis), INTEGERS.sum(axis))
    assert same(algorithms.reduce(queue, FLAT, axis=0), FLAT.sum())
    assert same(algorithms.reduce(queue, np.zeros((2, 0), np.int32), axis=1), [0, 0])


def test_scans_and_the_other_folds(queue):
    sums = np.cumsum(FLAT)
    assert same(algorithms.inclusive_scan(queue, FLAT), sums)
    assert same(algorithms.exclusive_scan(queue, FLAT, start=3), sums - FLAT + 3)
    assert algorithms.dot(queue, FLAT, FLAT[::-1]) == FLAT @ FLAT[::-1]
    assert algorithms.count_if(queue, FLAT, "x > low", low=7) == (FLAT > 7).sum()
    assert algorithms.transform_reduce(
        queue, "i8", "x * i", x=FLAT
    ) == FLAT @ np.arange(105)
    assert algorithms.argmin(queue, FLAT) == FLAT.argmin()
    assert algorithms.argmax(queue, FLAT) == FLAT.argmax()
    parts = algorithms.reduce_segments(queue, FLAT, [0, 4, 4, 9])
    assert same(parts, [FLAT[:4].sum(), 0, FLAT[4:9].sum()])
    keys, totals = algorithms.reduce_by_key(
        queue, np.int32([7, 7, 2, 7]), np.int32([1, 2, 3, 4])
    )
    assert same(keys, [7, 2, 7]) and same(totals, [3, 3, 4])
    assert same(
        algorithms.histogram(queue, FLAT, 4, -50, 50),
        np.histogram(FLAT, 4, (-50, 50))[0],
    )


def test_a_python_float_has_the_precision_of_the_arrays(queue):
    for dtype in (np.float32, np.float64):
        x = np.array([1, 3], dtype)
        out = algorithms.transform(
            queue, np.zeros(2, dtype), "a * x * sizeof a", a=0.1, x=x
        )
        assert same(out, dtype(0.1) * x * x.itemsize)


def test_an_expression_sees_the_fields_of_packed_and_of_aligned_structs(queue):
    for align in (False, True):
        inner = np.dtype([("tag", "u1"), ("mass", "f4")], align=align)
        bodies = np.zeros(3, np.dtype([("id", "i2"), ("parts", inner, 2)], align=align))
        bodies["id"], bodies["parts"]["mass"][:, 1] = [1, 2, 3], [5, -1, 2]
        heavy = algorithms.copy_if(queue, bodies, "x.parts[1].mass > 0")
        assert same(np.asarray(heavy)["id"], [1, 3])
    algorithms.sort_by(queue, bodies, "f4", "x.parts[1].mass")
    assert same(bodies["id"], [2, 3, 1])
    with pytest.raises(kiln.ArgumentError, match="has no name of C's"):
        algorithms.count_if(queue, np.zeros(1, [("a; int b", "i4")]), "1")


def test_sorting_and_searching(queue):
    buffer = queue.upload(FLAT)
    order = np.argsort(FLAT, kind="stable")
    assert same(algorithms.argsort(queue, buffer), order)
    assert algorithms.sort(queue, buffer) is buffer and same(buffer, FLAT[order])
    assert same(
        algorithms.sort(queue, FLAT, np.empty_like(FLAT), descending=True),
        FLAT[order][::-1],
    )
    keys, values = FLAT.copy(), np.arange(105)
    algorithms.sort_by_key(queue, keys, values)
    assert same(values, order)
    for search, side in (
        (algorithms.lower_bound, "left"),
        (algorithms.upper_bound, "right"),
    ):
        assert same(
            search(queue, buffer, FLAT[:9]), np.searchsorted(keys, FLAT[:9], side)
        )
    assert same(algorithms.unique(queue, buffer), np.unique(FLAT))


def test_selection(queue):
    picked, others = FLAT[FLAT > 0], FLAT[FLAT <= 0]
    assert same(algorithms.copy_if(queue, INTEGERS, "x > 0"), picked)
    with pytest.raises(kiln.ArgumentError, match="there is room for 2"):
        algorithms.copy_if(queue, FLAT, "x > 0", out=queue.allocate(2, np.int32))
    result, count = algorithms.partition(queue, FLAT, "x > 0")
    assert count == len(picked) and same(result, [*picked, *others[::-1]])
    result, _ = algorithms.stable_partition(queue, FLAT, "x > 0")
    assert same(result, [*picked, *others])
    assert same(algorithms.gather(queue, FLAT, [[2, -1]]), [[FLAT[2], 0]])
    assert same(
        algorithms.scatter(queue, [8, 9], [2, 0], np.ones(3, np.int32)), [9, 1, 8]
    )


@pytest.mark.parametrize("axis", [-1, 1, (-2, -1)])
def test_fourier_transforms_follow_numpy(queue, axis):
    real = INTEGERS.astype(np.float32)
    axes = np.atleast_1d(axis).tolist()
    spectrum = algorithms.fft(queue, real * np.complex64(1j), axis=axis)
    assert close(spectrum, np.fft.fftn(real * 1j, axes=axes))
    assert close(algorithms.ifft(queue, spectrum, axis=axis), real * 1j)
    half = algorithms.rfft(queue, real, axis=axis)
    assert close(half, np.fft.rfftn(real, axes=axes))
    assert close(algorithms.irfft(queue, half, n=real.shape[axes[-1]], axis=axis), real)


def test_matrices(queue):
    stack = INTEGERS.astype(np.float32)
    a = stack[0]
    assert same(algorithms.transpose(queue, a), a.T)
    assert same(algorithms.matmul(queue, stack, a.T), stack @ a.T)
    out = np.ones((7, 7), np.float32)
    algorithms.matmul(queue, a, a, out, alpha=2, beta=3, transpose_a=True)
    assert same(out, 2 * a.T @ a + 3)


def test_philox_gives_its_published_bits_and_advances(queue):
    generator = algorithms.Philox(0)
    bits = generator.bits(queue, np.zeros(4, np.uint32))
    assert (
        same(bits, [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8])
        and generator.block == 1
    )
    uniform = generator.uniform(queue, np.zeros(4000, np.float32), 2, 3)
    normal = generator.normal(queue, np.zeros(4000, np.float32), 5, 2)
    assert 2 <= uniform.min() < 2.01 and 2.99 < uniform.max() < 3
    assert (normal.mean(), normal.std()) == pytest.approx((5, 2), abs=0.1)


def test_types_and_shapes_that_dont_fit_are_refused_by_name(queue):
    floats, ints = queue.allocate((2, 3), "f4"), queue.allocate((2, 3), "i4")
    for message, call in [
        (
            "reduce: 'result' has elements of int",
            lambda: algorithms.reduce(queue, floats, dtype="i4"),
        ),
        ("reduce: 'start'", lambda: algorithms.reduce(queue, ints, start=0.5)),
        ("no axis 2", lambda: algorithms.reduce(queue, ints, axis=2)),
        ("not 'max'", lambda: algorithms.reduce(queue, ints, "max")),
        ("a Queue or a Graph", lambda: algorithms.reduce(ints, queue)),
        ("sort: 'out'", lambda: algorithms.sort(queue, floats, ints)),
        ("sort: 'in'", lambda: algorithms.sort(queue, floats.reshape(6).view("c8"))),
        ("gather: 'positions'", lambda: algorithms.gather(queue, ints, floats)),
        ("fft: 'in'", lambda: algorithms.fft(queue, floats)),
        ("last two or three", lambda: algorithms.rfft(queue, floats, axis=(1, 0))),
        ("make no product", lambda: algorithms.matmul(queue, floats, floats)),
        ("histogram: 'low'", lambda: algorithms.histogram(queue, ints, 2, 0.5, 9)),
        (
            "shape",
            lambda: algorithms.transform(queue, floats, "x", x=floats.reshape(3, 2)),
        ),
    ]:
        with pytest.raises(kiln.ArgumentError, match=message):
            call()
    with pytest.raises(kiln.CompileError, match="oops"):
        algorithms.transform(queue, floats, "oops")


def test_the_tuner_drops_wrong_candidates_and_remembers_the_best(queue):
    text = "kernel void k(global int* y, int by) { y[get_global_id(0)] += STEP * by; }"
    y = queue.upload(np.arange(64, dtype=np.int32))
    candidates = algorithms.combinations({"STEP": [1, 2]}, [8, 16])
    steps = []

    def tune(**settings):
        source = kiln.Source.from_text(text)
        return algorithms.tune(
            queue, source, "k", 64, {"by": 3, "y": y}, candidates, **settings
        )

    tuned = tune(progress=lambda done, total: steps.append((done, total)))
    assert [bool(trial.failure) for trial in tuned.trials] == [False, False, True, True]
    assert tuned.best in candidates[:2] and tuned.range.local == (tuned.best.local,)
    assert not tuned.remembered and steps[-1] == (4, 4)
    again = tune()
    assert again.remembered and again.best == tuned.best
    with pytest.raises(ZeroDivisionError):
        tune(again=True, progress=lambda done, total: 1 / (2 - done))
    queue.launch(again.kernel, again.range, y, 3)
    assert same(y, np.arange(64) + 3)
