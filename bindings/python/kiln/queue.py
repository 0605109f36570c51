"""Where work is run."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, TypeVar, overload

import numpy as np
from numpy.typing import DTypeLike

from . import _exchange, _native
from ._conversion import convert, host_array, one_value, rule_for, with_members_of
from ._dtypes import Array, data_type, stored_dtype, value_of
from ._launch import arrange, prepare
from ._operands import Operands
from .buffer import Buffer
from .errors import ArgumentError
from .image import Channels, ChannelType, Image
from .program import Kernel
from .ranges import Counts, Range, shape_of, size_of

if TYPE_CHECKING:
    from .device import Device
    from .graph import Graph

Memory = TypeVar("Memory", Buffer, Image)


class Event:
    """A point in a queue, reached when all the work queued before it has finished."""

    def __init__(self, native: _native.Event) -> None:
        self._native = native

    def done(self) -> bool:
        """Whether the point has been reached. Does not wait."""
        return self._native.done()

    def wait(self) -> None:
        """Blocks until the point is reached."""
        self._native.wait()

    def __repr__(self) -> str:
        return f"<kiln.Event, {'done' if self.done() else 'not done'}>"


def elapsed(start: Event, end: Event) -> float:
    """The device's seconds from `start` to `end`; waits for both."""
    return start._native.seconds_until(end._native)


class Queue:
    """Runs work on one device, in order. Threads may share one.

    Wherever it takes a Buffer, it also takes an array of CuPy, PyTorch or another CUDA library,
    with no copy. A call that doesn't fit raises ArgumentError, and queues nothing.

    Attributes:
        device: The device that it runs on.
    """

    def __init__(self, native: _native.Queue, device: Device) -> None:
        self._native = native
        self.device = device

    def allocate(self, shape: Counts, dtype: DTypeLike) -> Buffer:
        """A buffer with unspecified contents, usable on any queue of the device."""
        whole = stored_dtype(dtype)
        counts = shape_of(shape, "the shape") + whole.shape
        native = self._native.allocate(data_type(whole.base), size_of(counts))
        return Buffer(native, self.device, counts, whole.base, [])

    def create_image(
        self,
        size: Counts,
        channels: Channels = "rgba",
        type: ChannelType = "float32",
        *,
        layers: int | None = None,
    ) -> Image:
        """An image of `(width, height)` pixels, or in one or three dimensions, or an array of them."""
        return Image(self, size, channels, type, layers)

    # At run time, `typing` would keep the overloads, and with them this module, past the exit.
    if TYPE_CHECKING:

        @overload
        def upload(
            self, array: object, *, dtype: DTypeLike | None = None
        ) -> Buffer: ...
        @overload
        def upload(self, array: object, to: Memory) -> Memory: ...

    def upload(
        self,
        array: object,
        to: Buffer | Image | None = None,
        *,
        dtype: DTypeLike | None = None,
    ) -> Buffer | Image:
        """Copies an array into a new buffer, or over `to`, and returns that.

        The array may have any strides and byte order. It is converted to `dtype`, or to that of
        `to`, if no value changes by it; the fields of structs are paired by name.
        """
        name = "upload: the array"
        if isinstance(array, Buffer) or _exchange.is_on_gpu(array):
            raise ArgumentError(f"{name} is on a device already; use copy")
        if to is not None and (dtype is not None or not isinstance(to, Buffer | Image)):
            raise ArgumentError(
                "upload takes a Buffer or an Image to overwrite, or else dtype="
            )
        dtype = dtype if to is None else to.dtype
        wanted = None if dtype is None else stored_dtype(dtype)
        if wanted is not None and wanted.names and isinstance(array, list) and array:
            array = one_value(array, np.dtype((wanted, (len(array),))), name)
        host = host_array(array, name)
        if to is None:
            if wanted is not None and wanted.shape not in (
                (),
                host.shape[-wanted.ndim :],
            ):
                raise ArgumentError(
                    f"{name} has the shape {host.shape}, so it holds no {wanted}"
                )
            base = None if wanted is None else wanted.base
            return self._upload_new(
                convert(host, base, "upload: the buffer", rule_for(array)), name
            )
        require_alike("upload", host.shape, to.shape)
        host = convert(host, to.dtype, "upload: the destination", rule_for(array))
        with Operands(self) as operands:
            target = memory_of(operands, to, "upload: the destination", writes=True)
            self._native.upload(bytes_of(host), data_type(host.dtype), target._native)
        return to

    def _upload_new(self, host: Array, name: str) -> Buffer:
        """`host` is contiguous, and in the machine's byte order."""
        try:
            buffer = self.allocate(host.shape, host.dtype)
        except ArgumentError as error:
            raise ArgumentError(f"{name}: {error}") from None
        self._native.upload(bytes_of(host), data_type(host.dtype), buffer._native)
        return buffer

    def download(self, source: object, to: Array | None = None) -> Array:
        """Waits for the queued work, and copies a buffer or an image into a new array or over `to`.

        `to` may have any strides, and any dtype that holds the values exactly.
        """
        with Operands(self) as operands:
            memory = memory_of(operands, source, "download: the source", writes=False)
            if to is not None:
                if (
                    not isinstance(to, np.ndarray)
                    or not to.flags.writeable
                    or hasattr(to, "_mask")
                ):
                    raise ArgumentError(
                        "download: the destination must be a writable NumPy array"
                    )
                require_alike("download", memory.shape, to.shape)
            if to is not None and to.dtype == memory.dtype and to.flags.c_contiguous:
                host = to
            else:
                host = np.empty(memory.shape, memory.dtype)
            self._native.download(
                memory._native, bytes_of(host), data_type(memory.dtype)
            )
        if to is None or to is host:
            return host
        # Converted apart first, so that a refusal leaves `to` as it was.
        host = with_members_of(host.reshape(to.shape), to.dtype)
        to[...] = convert(host, to.dtype, "download: the destination")
        return to

    def copy(self, source: object, to: object = None) -> Any:
        """Copies on the device, into a new buffer or over `to`, and returns that.

        The two have the same dtype and size, and may overlap. A buffer may be of another device.
        """
        with Operands(self) as operands:
            origin = memory_of(operands, source, "copy: the source", writes=False)
            if to is None:
                to = self.allocate(origin.shape, origin.dtype)
            target = memory_of(operands, to, "copy: the destination", writes=True)
            require_alike("copy", origin.shape, target.shape)
            self._native.copy(origin._native, target._native)
        return to

    def fill(self, to: object, value: object) -> None:
        """Sets every element to `value`, which is converted as a kernel's argument is.

        A struct may be a dict or a tuple. For an image, it is one channel or a whole pixel.
        """
        with Operands(self) as operands:
            target = memory_of(operands, to, "fill: the destination", writes=True)
            dtype = target.dtype
            if isinstance(target, Image) and host_array(value, "fill: the value").ndim:
                dtype = np.dtype((dtype, (target._channels,)))
            self._native.fill(
                target._native, value_of(one_value(value, dtype, "fill: the value"))
            )

    def launch(
        self, kernel: Kernel, range: Counts | Range, /, *arguments: object, **named: Any
    ) -> None:
        """Checks the arguments against the kernel's signature, and queues the kernel.

        Args:
            range: The number of work-items, `(width, height)`, `(width, height, depth)`, or a Range.
            arguments: By position. A pointer takes a Buffer, None, or an array. One in host memory
                is uploaded, and unless the pointer is `const`, the call waits and downloads into it.
            named: More arguments by name, and the Range's `local`, `offset` and `shared_memory`.
        """
        if not isinstance(kernel, Kernel):
            raise ArgumentError(f"launch takes a Kernel first, not {kernel!r:.60}")
        range, arguments = arrange(kernel, range, arguments, named)
        with Operands(self, is_launch=True) as operands:
            self._native.launch(
                kernel._native, range, prepare(operands, kernel, arguments)
            )

    # Below the class, a native shortcut takes the method's name, and calls it by this one.
    _launch_in_full = launch

    def replay(self, graph: Graph) -> None:
        """Queues all steps of a graph."""
        with Operands(self) as operands:
            for sharers in graph._sharers.values():
                if sharers:
                    operands.order(sharers)
            self._native.replay(graph._native)

    def record(self) -> Event:
        """An event that is reached when the work queued so far has finished."""
        return Event(self._native.record())

    def wait(self, event: Event) -> None:
        """Makes later work wait for `event`. For another device's event, the call itself waits."""
        self._native.wait(event._native)

    def finish(self) -> None:
        """Blocks until all queued work has finished."""
        self._native.finish()

    def _destination(self) -> tuple[Queue, None]:
        return self, None

    def __repr__(self) -> str:
        return f"<kiln.Queue on {self.device.selector}>"


setattr(Queue, "launch", _native.launch_shortcut(Queue, Queue.launch.__doc__ or ""))


def memory_of(
    operands: Operands, given: object, name: str, *, writes: bool
) -> Buffer | Image:
    return (
        given
        if isinstance(given, Image)
        else operands.buffer(given, name, writes=writes)
    )


def require_alike(
    action: str, source: tuple[int, ...], target: tuple[int, ...]
) -> None:
    """A row fits any shape of its size. Two other shapes might mean the axes in another order."""
    axes = [[count for count in shape if count != 1] for shape in (source, target)]
    if math.prod(source) != math.prod(target) or (
        axes[0] != axes[1] and min(map(len, axes)) > 1
    ):
        raise ArgumentError(f"can't {action} the shape {source} to {target}")


def bytes_of(array: Array) -> Array:
    """NumPy exports no memory of some dtypes, such as a union's."""
    return array.reshape(-1).view(np.uint8) if array.dtype.kind == "V" else array
