"""Lets one call take any array where it takes a Buffer.

    with Operands(queue) as operands:
        work(operands.buffer(x, "x"), operands.buffer(y, "y", writes=True))

An array of another GPU library is used where it lies, in the order of that library's stream. One
in host memory is uploaded, and if the call may write it, downloaded into it again at the end.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from . import _exchange, _native
from ._conversion import Rule, convert, host_array, rule_for
from ._dtypes import Array, DType, data_type
from .buffer import Buffer
from .errors import ArgumentError

if TYPE_CHECKING:
    from .graph import Graph
    from .queue import Queue


@dataclass
class Upload:
    array: Array
    buffer: Buffer
    name: str
    is_written: bool


class Span(NamedTuple):
    """The addresses of a buffer that another library has too."""

    start: int
    end: int
    buffer: Buffer
    name: str
    is_written: bool


class Operands:
    __slots__ = (
        "_queue",
        "_graph",
        "_streams",
        "_must_wait",
        "_uploads",
        "_kept",
        "_shared",
    )

    def __init__(self, queue: Queue | Graph, *, is_launch: bool = False) -> None:
        self._queue: Queue
        self._graph: Graph | None
        self._queue, self._graph = queue._destination()
        self._streams: list[int] = []
        self._must_wait = False
        self._uploads: list[Upload] = []
        self._kept: list[object] = []
        # Whether a kernel's arguments may overlap is its own business.
        self._shared: list[Span] | None = None if is_launch else []

    def __enter__(self) -> Operands:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        for stream in self._streams:
            _native.make_stream_wait("cuda", self._queue._native, stream)
        if self._must_wait:
            self._queue.finish()
        for upload in self._uploads:
            if upload.is_written and failure is None:
                self._queue.download(upload.buffer, upload.array)

    def buffer(
        self,
        given: object,
        name: str,
        *,
        writes: bool = False,
        dtype: DType | None = None,
    ) -> Buffer:
        """`dtype` is the one that is wanted. Only an array in host memory is converted to it."""
        if not isinstance(given, Buffer):
            if isinstance(given, np.ndarray | list) or not _exchange.is_on_gpu(given):
                return self._upload(given, name, writes, dtype)
            given = self._borrow(given, name)
        if given._sharers:
            if writes and any(sharer.read_only for sharer in given._sharers):
                raise ArgumentError(
                    f"{name} may be written, but its array is read-only"
                )
            if self._graph is None:
                self.order(given._sharers)
            if self._shared is not None:
                given = self._unite(self._shared, given, name, writes)
        if self._graph is not None:
            self._graph._use(given)
        return given

    def order(self, sharers: list[_exchange.Sharer]) -> None:
        """Puts the call in line with those libraries' work."""
        for sharer in sharers:
            streams = sharer.streams()
            self._must_wait = self._must_wait or not streams
            for stream in streams:
                if stream not in self._streams:
                    _native.wait_for_stream("cuda", self._queue._native, stream)
                    self._streams.append(stream)

    def _unite(
        self, shared: list[Span], buffer: Buffer, name: str, writes: bool
    ) -> Buffer:
        """Kiln only sees that two buffers overlap if they are slices of one. So this makes them that."""
        start = _native.address(buffer.device.backend, buffer._native)
        end = start + buffer.nbytes
        for earlier in shared:
            if earlier.buffer._sharers is buffer._sharers or max(
                start, earlier.start
            ) >= min(end, earlier.end):
                continue
            if earlier.start <= start and end <= earlier.end:
                part = earlier.buffer.reshape(-1).view(np.uint8)[
                    start - earlier.start : end - earlier.start
                ]
                buffer = part.view(buffer.dtype).reshape(buffer.shape)
            elif writes or earlier.is_written:
                raise ArgumentError(
                    f"{name} overlaps {earlier.name}, and one of them is written"
                )
        shared.append(Span(start, end, buffer, name, writes))
        return buffer

    def _borrow(self, array: object, name: str) -> Buffer:
        device = self._queue.device
        if self._graph is not None:
            return device._share(array, name)
        foreign = _exchange.read_on_gpu(array, self._queue, name, is_kept=False)
        self._kept.append(foreign.owner)
        native = _native.borrow(
            device._native, foreign.address, data_type(foreign.dtype), foreign.size
        )
        return Buffer(native, device, foreign.shape, foreign.dtype, [foreign.sharer])

    def _upload(
        self, given: object, name: str, writes: bool, dtype: DType | None
    ) -> Buffer:
        if self._graph is not None:
            raise ArgumentError(
                f"{name}: a graph takes no array in host memory; upload it first"
            )
        array = host_array(given, name)
        is_copy = array.base is None and array is not given
        if array.ndim == 0 and not isinstance(given, np.ndarray):
            raise ArgumentError(
                f"{name} takes a Buffer or an array, but got {given!r:.60}"
            )
        if writes and (is_copy or not array.flags.writeable):
            raise ArgumentError(
                f"{name} may be written, but got a {type(given).__name__} that can't be; "
                "upload it first"
            )
        if dtype is not None and not is_of_same_form(array.dtype, dtype):
            dtype = None
        for earlier in self._uploads:
            if is_same_view(earlier.array, array) and (
                dtype is None or dtype == earlier.buffer.dtype
            ):
                if writes:
                    # Only to refuse it if the result couldn't be stored.
                    convert(
                        np.empty(0, array.dtype),
                        earlier.buffer.dtype,
                        name,
                        Rule.reversible,
                    )
                earlier.is_written = earlier.is_written or writes
                return earlier.buffer
            if (writes or earlier.is_written) and np.shares_memory(
                earlier.array, array
            ):
                raise ArgumentError(
                    f"{name} overlaps {earlier.name}, and one of them may be written; "
                    "upload the array, and pass slices of its buffer"
                )
        rule = Rule.reversible if writes else rule_for(given)
        buffer = self._queue._upload_new(convert(array, dtype, name, rule), name)
        self._uploads.append(Upload(array, buffer, name, writes))
        return buffer


def is_of_same_form(given: DType, wanted: DType) -> bool:
    """Whether to convert. If not, the launch judges the layout, as of complex numbers for a float2."""
    if given.names and wanted.names:
        return set(given.names) <= set(wanted.names)
    return given.kind in "biuf" and wanted.kind in "biuf"


def is_same_view(a: Array, b: Array) -> bool:
    return a is b or a.__array_interface__ == b.__array_interface__
