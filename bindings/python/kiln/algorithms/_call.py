"""What all algorithms do with their operands."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from .. import _native
from .._conversion import as_it_is, one_value
from .._dtypes import DType, data_type, stored_dtype, value_of
from .._operands import Operands
from ..buffer import Buffer
from ..errors import ArgumentError
from ..graph import Graph
from ..queue import Queue, require_alike

Recorder: TypeAlias = Queue | Graph

INDEX = np.dtype(np.int64)
SINGLE = (np.float16, np.float32, np.complex64)


class Call(Operands):
    """One call of an algorithm. `native` is its queue or graph."""

    __slots__ = ("_algorithm", "native")

    def __init__(self, algorithm: str, queue: Recorder) -> None:
        if not isinstance(queue, (Queue, Graph)):
            raise ArgumentError(
                f"{algorithm} takes a Queue or a Graph first, not {queue!r:.60}"
            )
        Operands.__init__(self, queue)
        self._algorithm = algorithm
        self.native = queue._native

    def __enter__(self) -> Call:
        return self

    def refusal(self, reason: str) -> ArgumentError:
        return ArgumentError(f"{self._algorithm}: {reason}")

    def input(self, given: object, name: str, dtype: DType | None = None) -> Buffer:
        return self.buffer(given, f"{self._algorithm}: '{name}'", dtype=dtype)

    def changed(self, given: object, name: str) -> Buffer:
        return self.buffer(given, f"{self._algorithm}: '{name}'", writes=True)

    def output(self, out: object, shape: tuple[int, ...], dtype: DType) -> Buffer:
        """`out`, which must fit that shape but may have another dtype, or else a new buffer."""
        if out is None:
            native = self._queue._native.allocate(data_type(dtype), math.prod(shape))
            return self.buffer(Buffer(native, self._queue.device, shape, dtype, []), "")
        buffer = self.changed(out, "out")
        require_alike(f"write {self._algorithm}'s result of", shape, buffer.shape)
        return buffer

    def number(self, out: object, result: Buffer) -> Any:
        """What a function with one value returns. A graph has none yet, so it gives the buffer."""
        if out is not None or self._graph is not None:
            return either(out, result)
        value = np.empty(1, result.dtype)
        self._queue._native.download(result._native, value, data_type(result.dtype))
        return value[0]

    def value(self, given: object, dtype: DType, name: str) -> _native.Value:
        return value_of(one_value(given, dtype, f"{self._algorithm}: '{name}'"))

    def start(self, given: object, dtype: DType) -> tuple[_native.Value, ...]:
        return () if given is None else (self.value(given, dtype, "start"),)

    def variables(
        self, given: Mapping[str, object], *others: Buffer
    ) -> dict[str, _native.Buffer | _native.Value]:
        """An expression's variables, beside the buffers `others`.

        As in NumPy, a Python float doesn't widen the arithmetic: it is a `float` if all the arrays
        have at most that precision.
        """
        buffers = {
            name: self.input(each, name)
            for name, each in given.items()
            if not isinstance(each, int | float | complex | np.generic)
        }
        arrays = [*others, *buffers.values()]
        for buffer in buffers.values():
            require_alike(f"pair, in {self._algorithm},", buffer.shape, arrays[0].shape)
        is_single = all(array.dtype in SINGLE for array in arrays)
        is_single = is_single or not self._queue.device.limits.doubles
        return {
            name: buffers[name]._native
            if name in buffers
            else self._scalar(each, name, is_single)
            for name, each in given.items()
        }

    def _scalar(self, given: object, name: str, is_single: bool) -> _native.Value:
        dtype: DTypeLike
        if isinstance(given, int | np.bool_) and -(2**31) <= given < 2**31:
            dtype = np.int32
        elif is_single and type(given) in (float, complex):
            dtype = np.float32 if type(given) is float else np.complex64
        else:
            return as_it_is(given, f"'{name}'")
        return self.value(given, stored_dtype(dtype), name)

    def axis(self, shape: tuple[int, ...], axis: int) -> tuple[int, int, int]:
        """The array as one of three axes, with `axis` in the middle."""
        if not isinstance(axis, int | np.integer) or not -len(shape) <= axis < len(
            shape
        ):
            raise self.refusal(f"the shape {shape} has no axis {axis!r}")
        axis %= len(shape)
        return math.prod(shape[:axis]), shape[axis], math.prod(shape[axis + 1 :])

    def count(self, out: object) -> Buffer:
        """For the number of elements that are picked. The call waits for it unless it has `out`."""
        if out is None and self._graph is not None:
            raise self.refusal("a graph can't wait for the count, so it needs count=")
        return self.output(out, (), INDEX)

    def picked(self, result: Buffer, count: Buffer) -> Buffer:
        """Waits, and gives that many elements of `result`."""
        wanted = int(self.number(None, count))
        if wanted > result.size:
            raise self.refusal(
                f"{wanted} elements were picked, but there is room for {result.size}"
            )
        return result.reshape(-1)[:wanted]


def either(out: object, buffer: Buffer) -> Any:
    """The caller's own array, if it gave one."""
    return buffer if out is None else out
