"""Compiles and runs OpenCL C and CUDA C++ kernels on CUDA, OpenCL or the CPU.

    device = kiln.Runtime().device()
    saxpy = device.build("saxpy.cl").kernel("saxpy")
    queue = device.queue()
    x = queue.upload(numpy.arange(4, dtype=numpy.float32))
    y = queue.allocate(4, numpy.float32)
    queue.fill(y, 1)
    queue.launch(saxpy, 4, 2.0, x, y)
    queue.download(y)

`kiln.algorithms` has reductions, sorting, FFTs, matrices and the tuner.
"""

from . import _native, algorithms
from .arguments import Local, Sampler
from .buffer import Buffer
from .device import Device
from .errors import (
    ArgumentError,
    CheckError,
    CompileError,
    ConfigError,
    DeviceError,
    Error,
    PluginError,
    SourceError,
)
from .graph import Graph
from .image import Image
from .program import Kernel, Program
from .queue import Event, Queue, elapsed
from .ranges import Range, grid
from .records import (
    AbsentBackend,
    BuildReport,
    CheckFinding,
    DeviceInfo,
    DeviceLimits,
    Diagnostic,
    ErrorCode,
    Finding,
    Parameter,
    PoolStats,
    Signature,
)
from .runtime import Runtime
from .sources import BuildOptions, Source

__version__ = _native.version()

__all__ = [
    "AbsentBackend",
    "ArgumentError",
    "Buffer",
    "BuildOptions",
    "BuildReport",
    "CheckError",
    "CheckFinding",
    "CompileError",
    "ConfigError",
    "Device",
    "DeviceError",
    "DeviceInfo",
    "DeviceLimits",
    "Diagnostic",
    "Error",
    "ErrorCode",
    "Event",
    "Finding",
    "Graph",
    "Image",
    "Kernel",
    "Local",
    "Parameter",
    "PluginError",
    "PoolStats",
    "Program",
    "Queue",
    "Range",
    "Runtime",
    "Sampler",
    "Signature",
    "Source",
    "SourceError",
    "algorithms",
    "elapsed",
    "grid",
]
