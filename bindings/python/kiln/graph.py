"""Work that is prepared once, and queued many times."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _exchange, _native
from ._conversion import one_value
from ._dtypes import value_of
from ._launch import arrange, prepare, prepare_one
from ._operands import Operands
from .buffer import Buffer
from .errors import ArgumentError
from .program import Kernel
from .queue import Queue, require_alike
from .ranges import Counts, Range

if TYPE_CHECKING:
    from .device import Device


class Graph:
    """Steps that are checked once, and then queued whole by `Queue.replay`.

    They run in the order in which they were added, and the graph keeps their kernels and buffers
    alive. The algorithms take a graph in place of a queue.

    Attributes:
        device: The device that it runs on.
    """

    def __init__(self, native: _native.Graph, device: Device) -> None:
        self._native = native
        self.device = device
        self._kernels: dict[int, Kernel] = {}
        # The `_sharers` of each buffer that it uses, by their id. They may grow later.
        self._sharers: dict[int, list[_exchange.Sharer]] = {}

    def launch(
        self, kernel: Kernel, range: Counts | Range, /, *arguments: object, **named: Any
    ) -> int:
        """Adds a launch as `Queue.launch` takes it, and returns its number for `set_argument`."""
        range, arguments = arrange(kernel, range, arguments, named)
        with Operands(self, is_launch=True) as operands:
            step = self._native.launch(
                kernel._native, range, prepare(operands, kernel, arguments)
            )
        self._kernels[step] = kernel
        return step

    def copy(self, source: object, to: object) -> None:
        """Adds a copy between buffers of the same dtype and size."""
        with Operands(self) as operands:
            origin = operands.buffer(source, "copy: the source")
            target = operands.buffer(to, "copy: the destination", writes=True)
            require_alike("copy", origin.shape, target.shape)
            self._native.copy(origin._native, target._native)

    def fill(self, to: object, value: object) -> None:
        """Adds a step that sets every element to `value`."""
        with Operands(self) as operands:
            target = operands.buffer(to, "fill: the destination", writes=True)
            element = one_value(value, target.dtype, "fill: the value")
            self._native.fill(target._native, value_of(element))

    def set_argument(self, launch: int, parameter: str | int, argument: object) -> None:
        """Changes one argument of a launch. Replays that are already queued keep the old one."""
        if launch not in self._kernels:
            raise ArgumentError(f"the graph has no launch {launch!r}")
        kernel = self._kernels[launch]
        position = kernel._position(parameter)
        with Operands(self) as operands:
            prepared = prepare_one(operands, kernel, position, argument)
            self._native.set_argument(launch, kernel._native, position, (prepared,))

    def _use(self, buffer: Buffer) -> None:
        self._sharers[id(buffer._sharers)] = buffer._sharers

    def _destination(self) -> tuple[Queue, Graph]:
        return self.device.queue(), self

    def __repr__(self) -> str:
        return f"<kiln.Graph on {self.device.selector}>"
