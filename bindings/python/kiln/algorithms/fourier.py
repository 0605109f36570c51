"""Fourier transforms of any length, with NumPy's signs and scaling.

`axis` is any one axis, or the last two or three as a tuple, such as `(-2, -1)`.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from .. import _native
from ._call import Call, Recorder, either

Axes: TypeAlias = int | tuple[int, ...]


class Plan(NamedTuple):
    """How the library is told a transform: one array's extent, and its axis if it has only one."""

    extent: tuple[int, ...]
    along: tuple[int, ...]


def last_axis(call: Call, shape: tuple[int, ...], axis: Axes) -> int:
    """The last axis that is transformed, which a real transform shortens."""
    axes = axis if isinstance(axis, tuple) else (axis,)
    for each in axes:
        call.axis(shape, each)
    counted = [each % len(shape) for each in axes]
    if len(counted) != 1 and counted not in (
        list(range(len(shape)))[-2:],
        list(range(len(shape)))[-3:],
    ):
        raise call.refusal(
            f"several axes must be the last two or three, in order, not {axis}"
        )
    return counted[-1]


def plan_for(call: Call, shape: tuple[int, ...], axis: Axes) -> Plan:
    last = last_axis(call, shape, axis)
    if isinstance(axis, tuple) and len(axis) > 1:
        return Plan(shape[::-1][: len(axis)], ())
    _, length, inner = call.axis(shape, last)
    return Plan((length,), ()) if inner == 1 else Plan((inner, length), (1,))


def resized(shape: tuple[int, ...], axis: int, length: int) -> tuple[int, ...]:
    return (*shape[:axis], length, *shape[axis + 1 :])


def transform(
    name: str, queue: Recorder, array: object, out: object, axis: Axes
) -> Any:
    with Call(name, queue) as call:
        source = call.input(array, "array")
        plan = plan_for(call, source.shape, axis)
        result = call.output(out, source.shape, source.dtype)
        _native.fft(call.native, source._native, result._native, *plan, name == "ifft")
    return either(out, result)


def fft(queue: Recorder, array: object, out: object = None, *, axis: Axes = -1) -> Any:
    """The transform of a complex array. `out` may be the array itself."""
    return transform("fft", queue, array, out, axis)


def ifft(queue: Recorder, array: object, out: object = None, *, axis: Axes = -1) -> Any:
    """Undoes `fft`."""
    return transform("ifft", queue, array, out, axis)


def rfft(queue: Recorder, array: object, out: object = None, *, axis: Axes = -1) -> Any:
    """The transform of a real array. Of a length `n`, it keeps `n // 2 + 1`; the rest follows."""
    with Call("rfft", queue) as call:
        source = call.input(array, "array")
        last = last_axis(call, source.shape, axis)
        shape = resized(source.shape, last, source.shape[last] // 2 + 1)
        dtype = np.dtype(np.complex128 if source.dtype == np.float64 else np.complex64)
        result = call.output(out, shape, dtype)
        plan = plan_for(call, source.shape, axis)
        _native.rfft(call.native, source._native, result._native, *plan)
    return either(out, result)


def irfft(
    queue: Recorder,
    array: object,
    out: object = None,
    *,
    n: int | None = None,
    axis: Axes = -1,
) -> Any:
    """Undoes `rfft`. `n` is the real array's length; left out, it is taken to be even."""
    with Call("irfft", queue) as call:
        source = call.input(array, "array")
        last = last_axis(call, source.shape, axis)
        length = 2 * (source.shape[last] - 1) if n is None else n
        if length < 1 or length // 2 + 1 != source.shape[last]:
            raise call.refusal(
                f"{source.shape[last]} numbers are no spectrum of {length}"
            )
        shape = resized(source.shape, last, length)
        dtype = np.dtype(np.float64 if source.dtype == np.complex128 else np.float32)
        result = call.output(out, shape, dtype)
        _native.irfft(
            call.native, source._native, result._native, *plan_for(call, shape, axis)
        )
    return either(out, result)
