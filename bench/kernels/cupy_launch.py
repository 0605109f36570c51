"""Prints the median microseconds that CuPy takes for one launch of `saxpy`.

Takes the source's file, the device's ordinal, and the numbers of launches and of items.
"""

import statistics
import sys
import time
from pathlib import Path

import cupy  # type: ignore[import-not-found]


def main() -> None:
    source = Path(sys.argv[1]).read_text(encoding="utf-8")
    ordinal, launches, items = map(int, sys.argv[2:])
    cupy.cuda.Device(ordinal).use()
    kernel = cupy.RawKernel(source, "saxpy")
    x = cupy.ones(items, dtype=cupy.float32)
    count = cupy.int32(items)
    factors = [cupy.float32(index) for index in range(launches)]
    samples = []
    with cupy.cuda.Stream(non_blocking=True) as stream:
        for _ in range(15):
            y = cupy.zeros(items, dtype=cupy.float32)
            cupy.cuda.Device().synchronize()
            start = time.perf_counter()
            for a in factors:
                kernel((1,), (items,), (a, x, y, count))
            stream.synchronize()
            samples.append((time.perf_counter() - start) * 1e6 / launches)
            if y.get().tolist() != [sum(range(launches))] * items:
                sys.exit("CuPy's sum is wrong")
    print(statistics.median(samples))


main()
