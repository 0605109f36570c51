"""Random numbers."""

from typing import Any

from .. import _native
from ..errors import ArgumentError
from ._call import Call, Recorder


class Philox:
    """The counter-based generator Philox4x32-10, whose bits are the same on every device.

    Each `stream` is a sequence of its own. `block` is the place in it, counted in 128 bits, and
    each call advances that. A graph gives the same numbers at each replay.
    """

    def __init__(self, seed: int = 0, stream: int = 0, block: int = 0) -> None:
        try:
            self._native = _native.Philox(seed, stream, block)
        except TypeError:
            raise ArgumentError("Philox takes integers from 0 up to 2**64") from None
        self._sequence = f"{seed=}, {stream=}"

    @property
    def block(self) -> int:
        """The number of the next block."""
        return self._native.block

    def bits(self, queue: Recorder, out: object) -> Any:
        """Fills an array of `uint32` with the raw bits."""
        with Call("bits", queue) as call:
            _native.bits(call.native, self._native, call.changed(out, "out")._native)
        return out

    def uniform(
        self, queue: Recorder, out: object, low: float = 0, high: float = 1
    ) -> Any:
        """Fills an array of floats or doubles with numbers from `low` up to, but without, `high`."""
        with Call("uniform", queue) as call:
            _native.uniform(
                call.native, self._native, call.changed(out, "out")._native, low, high
            )
        return out

    def normal(
        self, queue: Recorder, out: object, mean: float = 0, deviation: float = 1
    ) -> Any:
        """Fills an array of floats or doubles with normally distributed numbers."""
        with Call("normal", queue) as call:
            target = call.changed(out, "out")._native
            _native.normal(call.native, self._native, target, mean, deviation)
        return out

    def __repr__(self) -> str:
        return f"kiln.algorithms.Philox({self._sequence}, block={self.block})"
