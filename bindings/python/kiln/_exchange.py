"""Shares device memory with other libraries, by DLPack and by `__cuda_array_interface__`.

Those protocols order the two sides once, when the memory changes hands. Kiln also orders each
later use of it: its queue first waits for the library's current stream, and that stream then
waits for the queue. So Kiln's work stands in line with the library's own:

    y = cupy.ones(n); queue.launch(scale, n, y); y.sum()

Where the library's stream is not known, or it has none, the call waits on the host instead.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _native
from ._dtypes import DType, stored_dtype
from .errors import ArgumentError

if TYPE_CHECKING:
    from .buffer import Buffer
    from .device import Device
    from .queue import Queue

# DLPack's numbers for devices, and for the kinds of NumPy's numbers.
CPU, CUDA, OPENCL, CUDA_MANAGED = 1, 2, 4, 13
TYPE_CODES = {"i": 0, "u": 1, "f": 2, "c": 5, "b": 6}
# Both protocols call CUDA's default stream 1.
DEFAULT_STREAM = 1
NO_STREAM = -1


class Sharer(NamedTuple):
    """Another library that has some memory too."""

    streams: Callable[[], Iterable[int]]
    """Those that it works on at the moment; none if that is not known."""
    read_only: bool = False


class Foreign(NamedTuple):
    """Another library's array. Its memory lives as long as `owner`."""

    address: int
    shape: tuple[int, ...]
    dtype: DType
    owner: object
    sharer: Sharer

    @property
    def size(self) -> int:
        return math.prod(self.shape)


def is_on_gpu(array: Any) -> bool:
    if hasattr(type(array), "__dlpack_device__"):
        return array.__dlpack_device__()[0] in (CUDA, CUDA_MANAGED)
    return hasattr(array, "__cuda_array_interface__")


def require_backend(device: Device, backend: str, name: str) -> None:
    if device.backend != backend:
        memory = "CUDA" if backend == "cuda" else "host"
        raise ArgumentError(
            f"{name} lies in {memory} memory, which {device.selector} can't use with no copy"
        )


def read_on_host(array: Any, device: Device, name: str) -> Foreign:
    require_backend(device, "host", name)
    try:
        view = array if isinstance(array, np.ndarray) else np.from_dlpack(array)
    except (AttributeError, BufferError, RuntimeError) as error:
        raise ArgumentError(f"{name} can't be shared: {error}") from error
    return from_interface(view.__array_interface__, view, tuple, name)


def read_on_gpu(array: Any, queue: Queue, name: str, *, is_kept: bool) -> Foreign:
    """Looks at an array that `queue` is about to use. One that is kept may change its stream."""
    require_backend(queue.device, "cuda", name)
    if is_torch(array) and (array.is_conj() or array.is_neg()):
        raise ArgumentError(
            f"{name} is conjugated or negated only in name; resolve that first"
        )
    try:
        interface: Any = getattr(array, "__cuda_array_interface__", None)
        if interface is None:
            stream = _native.stream("cuda", queue._native) or DEFAULT_STREAM
            return from_capsule(array.__dlpack__(stream=stream), name)
    except (AttributeError, BufferError, RuntimeError) as error:
        raise ArgumentError(f"{name} can't be shared: {error}") from error

    def streams() -> Iterable[int]:
        # PyTorch's interface names no stream.
        if is_torch(array):
            return (sys.modules["torch"].cuda.current_stream(array.device).cuda_stream,)
        stream = (array.__cuda_array_interface__ if is_kept else interface).get(
            "stream"
        )
        return () if stream is None else (stream,)

    return from_interface(interface, array, streams, name)


def from_interface(
    interface: dict[str, Any],
    owner: object,
    streams: Callable[[], Iterable[int]],
    name: str,
) -> Foreign:
    if interface.get("mask") is not None or hasattr(owner, "_mask"):
        raise ArgumentError(f"{name} has a mask, which would be lost")
    dtype = np.dtype(interface["typestr"])
    if dtype.kind == "V" and "descr" in interface:
        dtype = np.lib.format.descr_to_dtype(interface["descr"])
    if dtype != stored_dtype(dtype):
        raise ArgumentError(f"{name} has another byte order than the device: {dtype}")
    shape = tuple(interface["shape"])
    if (strides := interface.get("strides")) is not None:
        require_contiguous(shape, strides, dtype.itemsize, name)
    address, read_only = interface["data"]
    return Foreign(address, shape, dtype, owner, Sharer(streams, read_only))


def from_capsule(capsule: object, name: str) -> Foreign:
    owner, address, shape, strides, code, bits, lanes = _native.open_capsule(capsule)
    kinds = [kind for kind, known in TYPE_CODES.items() if known == code]
    if not kinds or lanes != 1 or bits % 8 != 0:
        raise ArgumentError(
            f"{name} has a type that no kernel can take (DLPack's code {code})"
        )
    require_contiguous(shape, strides, 1, name)
    return Foreign(
        address, shape, np.dtype(f"{kinds[0]}{bits // 8}"), owner, Sharer(tuple)
    )


def require_contiguous(
    shape: tuple[int, ...], strides: tuple[int, ...], step: int, name: str
) -> None:
    for count, stride in zip(reversed(shape), reversed(strides)):
        if count != 1 and stride != step and math.prod(shape) != 0:
            raise ArgumentError(
                f"{name} is not contiguous in row-major order, so it can't be used with no copy"
            )
        step *= count


def is_torch(array: object) -> bool:
    return "torch" in sys.modules and isinstance(array, sys.modules["torch"].Tensor)


def current_streams(ordinal: int) -> Iterable[int]:
    """For a buffer that was given away. The taker's stream isn't kept, since it may be destroyed."""
    streams = {DEFAULT_STREAM}
    if (cupy := sys.modules.get("cupy")) is not None:
        streams.add(cupy.cuda.get_current_stream(ordinal).ptr or DEFAULT_STREAM)
    if (torch := sys.modules.get("torch")) is not None and torch.cuda.is_initialized():
        streams.add(torch.cuda.current_stream(ordinal).cuda_stream or DEFAULT_STREAM)
    return streams


def dlpack_device(device: Device) -> tuple[int, int]:
    if device.backend == "cuda":
        return CUDA, _native.ordinal("cuda", device._native)
    return (CPU if device.backend == "host" else OPENCL), 0


def give_away(buffer: Buffer, stream: int | None) -> int:
    """Returns its address, once `stream`, or with None the host, comes after the work on it."""
    device = buffer.device
    if any(sharer.read_only for sharer in buffer._sharers):
        raise BufferError("the buffer is another library's, and read-only")
    address = _native.address(device.backend, buffer._native)
    for sharer in buffer._sharers:
        for earlier in sharer.streams():
            _native.wait_for_stream("cuda", device.queue()._native, earlier)
    if stream is None:
        device.finish()
    elif stream != NO_STREAM:
        for queue in device._queues():
            _native.make_stream_wait("cuda", queue._native, stream)
    if device._takers not in buffer._sharers:
        buffer._sharers.append(device._takers)
    return address


def takers_of(device: Device) -> Sharer:
    """Stands for all libraries that take a buffer of the device."""
    if device.backend != "cuda":
        return Sharer(tuple)
    _, ordinal = dlpack_device(device)
    return Sharer(lambda: current_streams(ordinal))


def to_dlpack(
    buffer: Buffer,
    stream: int | None,
    max_version: tuple[int, int] | None,
    dl_device: tuple[int, int] | None,
    copy: bool | None,
) -> Any:
    place = dlpack_device(buffer.device)
    dtype = buffer.dtype
    if dtype.kind not in TYPE_CODES:
        raise BufferError(f"DLPack has no type for {dtype}; view the buffer as numbers")
    wanted = place if dl_device is None else tuple(dl_device)
    if wanted == (CPU, 0) and (copy or (place != wanted and copy is None)):
        array = np.array(buffer)
        return (
            array.__dlpack__(max_version=max_version)
            if max_version
            else array.__dlpack__()
        )
    if wanted != place or place[0] == OPENCL:
        raise BufferError(
            f"a buffer of {buffer.device.selector} can't be shared with no copy; download it"
        )
    if copy:
        buffer.device.finish()
        buffer = buffer.device.queue().copy(buffer)
    address = give_away(
        buffer, (stream or DEFAULT_STREAM) if place[0] == CUDA else None
    )
    described = _native.describe(
        address,
        buffer.shape,
        TYPE_CODES[dtype.kind],
        dtype.itemsize * 8,
        place,
        buffer._native,
    )
    return described.__dlpack__(max_version=max_version)


def to_cuda_interface(buffer: Buffer) -> dict[str, Any]:
    if buffer.device.backend != "cuda":
        raise AttributeError(
            f"a buffer of {buffer.device.selector} has no CUDA array interface"
        )
    return {
        "version": 3,
        "shape": buffer.shape,
        "typestr": buffer.dtype.str,
        "descr": buffer.dtype.descr,
        "data": (give_away(buffer, None), False),
        "strides": None,
        "stream": None,
    }
