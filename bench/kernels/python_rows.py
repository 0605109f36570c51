"""Prints the median microseconds of one call, for Kiln and then for CuPy or PyOpenCL.

Takes the row, the file of saxpy, and the device's selector and name. Prints nothing if the peer has
no such row. Each side gets its scalars in the form that it is quickest with.
"""

import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import kiln
import numpy as np

ROW, FILE, SELECTOR, NAME = sys.argv[1:]
ITEMS = 32
CALLS = 2000
ROUNDS = 21
FLOATS = np.arange(1024, dtype=np.float32)
# Each launch adds 1 to y, and the sum of FLOATS is exact.
EXPECTED = float(FLOATS.sum()) if ROW.startswith("sum") else float(CALLS)

Round = Callable[[], float]
"""Makes the calls, waits, and returns the result."""


class Arrays(NamedTuple):
    x: Any
    y: Any


def kiln_round(arrays: Arrays | None = None) -> Round:
    device = kiln.Runtime().device(SELECTOR)
    saxpy, queue = device.build(FILE).kernel("saxpy"), device.queue()
    x, y = arrays or (queue.upload(np.ones(ITEMS, np.float32)) for _ in "xy")
    floats, total = queue.upload(FLOATS), queue.allocate(1, np.float32)
    items = kiln.Range(ITEMS, ITEMS)

    def launches() -> float:
        queue.fill(y, 0)
        if ROW == "launch/by-name":
            for _ in range(CALLS):
                queue.launch(saxpy, ITEMS, a=1.0, x=x, y=y, n=ITEMS, local=ITEMS)
        else:
            for _ in range(CALLS):
                queue.launch(saxpy, items, 1.0, x, y, ITEMS)
        return float(queue.download(y).min())

    def sums() -> float:
        if ROW == "sum":
            return float(
                [kiln.algorithms.reduce(queue, floats) for _ in range(CALLS)][-1]
            )
        for _ in range(CALLS):
            kiln.algorithms.reduce(queue, floats, out=total)
        return float(queue.download(total)[0])

    return sums if ROW.startswith("sum") else launches


def cupy_rounds() -> tuple[Round, Round]:
    import cupy  # type: ignore[import-not-found]

    cupy.cuda.Device(int(SELECTOR.partition(":")[2])).use()
    cupy.cuda.Stream(non_blocking=True).use()
    saxpy = cupy.RawKernel(Path(FILE).read_text(encoding="utf-8"), "saxpy")
    x, y = cupy.ones(ITEMS, np.float32), cupy.ones(ITEMS, np.float32)
    floats = cupy.asarray(FLOATS)
    a, n = np.float32(1), np.int32(ITEMS)

    def launches() -> float:
        y.fill(0)
        for _ in range(CALLS):
            saxpy((1,), (ITEMS,), (a, x, y, n))
        return float(y.get().min())

    def sums() -> float:
        if ROW == "sum":
            return float([floats.sum().get() for _ in range(CALLS)][-1])
        # It takes longer if it is given an `out`.
        for _ in range(CALLS):
            total = floats.sum()
        return float(total.get())

    own = kiln_round(Arrays(x, y) if ROW == "launch/peers-arrays" else None)
    return own, sums if ROW.startswith("sum") else launches


def pyopencl_rounds() -> tuple[Round, Round]:
    import pyopencl as cl  # type: ignore[import-not-found, unused-ignore]
    from pyopencl import array, reduction

    if ROW == "launch/peers-arrays":
        sys.exit()
    devices = (
        each for platform in cl.get_platforms() for each in platform.get_devices()
    )
    context = cl.Context([next(each for each in devices if each.name.strip() == NAME)])
    queue = cl.CommandQueue(context)
    saxpy = cl.Program(context, Path(FILE).read_text(encoding="utf-8")).build().saxpy
    saxpy.set_scalar_arg_dtypes([np.float32, None, None, np.int32])
    x, y = (array.to_device(queue, np.ones(ITEMS, np.float32)) for _ in "xy")
    floats, total = array.to_device(queue, FLOATS), array.zeros(queue, (), np.float32)
    x_memory, y_memory = x.data, y.data
    add_up = reduction.get_sum_kernel(context, floats.dtype, floats.dtype)

    def launches() -> float:
        y.fill(0)
        for _ in range(CALLS):
            saxpy(queue, (ITEMS,), (ITEMS,), 1.0, x_memory, y_memory, ITEMS)
        return float(y.get().min())

    def sums() -> float:
        if ROW == "sum":
            return float([add_up(floats).get() for _ in range(CALLS)][-1])
        for _ in range(CALLS):
            add_up(floats, out=total)
        return float(total.get())

    return kiln_round(), sums if ROW.startswith("sum") else launches


def main() -> None:
    sides = cupy_rounds() if SELECTOR.startswith("cuda") else pyopencl_rounds()
    samples: list[list[float]] = [[], []]
    for turn in range(ROUNDS + 1):
        for side in (0, 1) if turn % 2 == 0 else (1, 0):
            start = time.perf_counter()
            result = sides[side]()
            samples[side].append((time.perf_counter() - start) * 1e6 / CALLS)
            if result != EXPECTED:
                sys.exit(f"side {side} gave {result}, not {EXPECTED}")
    print(*(statistics.median(times[1:]) for times in samples))


main()
