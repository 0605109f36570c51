"""Prints the milliseconds from before `import` to the result of one saxpy.

Takes "Kiln", "CuPy" or "PyOpenCL", the file of saxpy, and the device's selector and name.
"""

import sys
import time
from pathlib import Path

SIDE, FILE, SELECTOR, NAME = sys.argv[1:]
ITEMS = 32


def with_kiln() -> float:
    import kiln
    import numpy as np

    device = kiln.Runtime().device(SELECTOR)
    saxpy, queue = device.build(FILE).kernel("saxpy"), device.queue()
    y = queue.upload(np.ones(ITEMS, np.float32))
    queue.launch(saxpy, ITEMS, 2.0, y, y, ITEMS, local=ITEMS)
    return float(queue.download(y).min())


def with_cupy() -> float:
    import cupy  # type: ignore[import-not-found]
    import numpy as np

    cupy.cuda.Device(int(SELECTOR.partition(":")[2])).use()
    saxpy = cupy.RawKernel(Path(FILE).read_text(encoding="utf-8"), "saxpy")
    y = cupy.asarray(np.ones(ITEMS, np.float32))
    saxpy((1,), (ITEMS,), (np.float32(2), y, y, np.int32(ITEMS)))
    return float(y.get().min())


def with_pyopencl() -> float:
    import numpy as np
    import pyopencl as cl  # type: ignore[import-not-found, unused-ignore]

    devices = (
        each for platform in cl.get_platforms() for each in platform.get_devices()
    )
    context = cl.Context([next(each for each in devices if each.name.strip() == NAME)])
    queue = cl.CommandQueue(context)
    saxpy = cl.Program(context, Path(FILE).read_text(encoding="utf-8")).build().saxpy
    host = np.ones(ITEMS, np.float32)
    y = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=host)
    saxpy(queue, (ITEMS,), (ITEMS,), np.float32(2), y, y, np.int32(ITEMS))
    cl.enqueue_copy(queue, host, y)
    return float(host.min())


start = time.perf_counter()
result = {"Kiln": with_kiln, "CuPy": with_cupy, "PyOpenCL": with_pyopencl}[SIDE]()
milliseconds = (time.perf_counter() - start) * 1e3
if result != 3:
    sys.exit(f"{SIDE} gave {result}")
print(milliseconds)
