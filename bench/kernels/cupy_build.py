"""Prints the milliseconds that CuPy takes to get `saxpy` from a source in its disk cache.

Takes the source's file and the device's ordinal.
"""

import sys
import time
from pathlib import Path

import cupy  # type: ignore[import-not-found]


def main() -> None:
    source = Path(sys.argv[1]).read_text(encoding="utf-8")
    cupy.cuda.Device(int(sys.argv[2])).use()
    # These kernels leave CuPy with all its own set-up done.
    x = cupy.full(4, 3, dtype=cupy.float32)
    y = cupy.full(4, 1, dtype=cupy.float32)
    cupy.RawModule(code=source + "// another\n").get_function("saxpy")

    start = time.perf_counter()
    kernel = cupy.RawModule(code=source).get_function("saxpy")
    milliseconds = (time.perf_counter() - start) * 1e3

    kernel((1,), (4,), (cupy.float32(2), x, y, cupy.int32(4)))
    if y.get().tolist() != [7, 7, 7, 7]:
        sys.exit("CuPy's result is wrong")
    print(milliseconds)


main()
