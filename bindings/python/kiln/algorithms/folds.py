"""Transforms, reductions and scans."""

from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from .. import _native
from .._conversion import as_it_is
from .._dtypes import DType, stored_dtype
from ..buffer import Buffer
from ..errors import ArgumentError
from ..ranges import shape_of
from ._call import INDEX, Call, Recorder, either


class Operation(NamedTuple):
    """How to combine two values, as expressions in which `T` is the accumulator's type.

    Attributes:
        expression: The combination of `a` and `b`, such as "a | b". It must be associative.
        identity: The value that leaves any other unchanged. It may use `LOWEST` and `HIGHEST`.
        commutes: Lets Kiln swap `a` and `b`, which is quicker.
    """

    expression: str
    identity: str
    commutes: bool = False


Combining: TypeAlias = Literal["sum", "product", "minimum", "maximum"] | Operation

PREDEFINED = {
    "sum": _native.Operation.sum(),
    "product": _native.Operation.product(),
    "minimum": _native.Operation.minimum(),
    "maximum": _native.Operation.maximum(),
}


def operation_of(given: Combining) -> _native.Operation:
    if isinstance(given, Operation):
        return _native.Operation(*given)
    if not isinstance(given, str) or given not in PREDEFINED:
        raise ArgumentError(
            f"an operation is an Operation or one of {', '.join(PREDEFINED)}, not {given!r}"
        )
    return PREDEFINED[given]


def accumulator(dtype: DTypeLike | None, source: Buffer) -> DType:
    return source.dtype if dtype is None else stored_dtype(dtype)


def transform(
    queue: Recorder, out: object, expression: str, /, **variables: object
) -> Any:
    """Sets each element of `out`: `transform(queue, y, "a * x + y", a=2.0, x=x, y=y)`."""
    with Call("transform", queue) as call:
        target = call.changed(out, "out")
        _native.transform(
            call.native, target._native, expression, call.variables(variables, target)
        )
    return out


def reduce(
    queue: Recorder,
    array: object,
    operation: Combining = "sum",
    *,
    axis: int | None = None,
    start: object = None,
    dtype: DTypeLike | None = None,
    out: object = None,
) -> Any:
    """Combines all elements, or those along one axis. The same input gives the same bits.

    It accumulates in the dtype of `out`, else in `dtype`, else in the array's own, where integers
    wrap around. `start` comes before the first element.
    """
    with Call("reduce", queue) as call:
        source = call.input(array, "array")
        combine = operation_of(operation)
        if axis is None:
            result = call.output(out, (), accumulator(dtype, source))
            first = call.start(start, result.dtype)
            _native.reduce(call.native, source._native, result._native, combine, first)
            return call.number(out, result)
        if start is not None:
            raise call.refusal("it takes no start with an axis")
        outer, length, inner = call.axis(source.shape, axis)
        shape = tuple(np.delete(source.shape, axis).tolist())
        result = call.output(out, shape, accumulator(dtype, source))
        extent, along = (
            ((length, outer), 0) if inner == 1 else ((inner, length, outer), 1)
        )
        _native.reduce_axis(
            call.native, source._native, result._native, extent, along, combine
        )
    return either(out, result)


def scan(
    name: str,
    queue: Recorder,
    array: object,
    out: object,
    operation: Combining,
    start: object,
    dtype: DTypeLike | None,
) -> Any:
    with Call(name, queue) as call:
        source = call.input(array, "array")
        result = call.output(out, source.shape, accumulator(dtype, source))
        first = call.start(start, result.dtype)
        run = getattr(_native, name)
        run(call.native, source._native, result._native, operation_of(operation), first)
    return either(out, result)


def inclusive_scan(
    queue: Recorder,
    array: object,
    out: object = None,
    operation: Combining = "sum",
    *,
    start: object = None,
    dtype: DTypeLike | None = None,
) -> Any:
    """Sets `out[i]` to the combination of `array[0]` to `array[i]`, as `reduce` would."""
    return scan("inclusive_scan", queue, array, out, operation, start, dtype)


def exclusive_scan(
    queue: Recorder,
    array: object,
    out: object = None,
    operation: Combining = "sum",
    *,
    start: object = None,
    dtype: DTypeLike | None = None,
) -> Any:
    """Like `inclusive_scan`, but without `array[i]`. So `out[0]` is `start`, or the identity."""
    return scan("exclusive_scan", queue, array, out, operation, start, dtype)


def transform_reduce(
    queue: Recorder,
    dtype: DTypeLike,
    expression: str,
    /,
    operation: Combining = "sum",
    *,
    start: object = None,
    out: object = None,
    **variables: object,
) -> Any:
    """Reduces an expression's values in `dtype`: `transform_reduce(queue, "f4", "x * x", x=x)`."""
    with Call("transform_reduce", queue) as call:
        result = call.output(out, (), stored_dtype(dtype))
        _native.transform_reduce(
            call.native,
            result._native,
            expression,
            call.variables(variables),
            operation_of(operation),
            call.start(start, result.dtype),
        )
        return call.number(out, result)


def dot(
    queue: Recorder,
    x: object,
    y: object,
    *,
    dtype: DTypeLike | None = None,
    out: object = None,
) -> Any:
    """The sum of `x[i] * y[i]`. Of complex numbers, `x` is conjugated."""
    with Call("dot", queue) as call:
        left = call.input(x, "x")
        right = call.input(y, "y", left.dtype)
        result = call.output(out, (), accumulator(dtype, left))
        _native.dot(call.native, left._native, right._native, result._native)
        return call.number(out, result)


def count_if(
    queue: Recorder,
    array: object,
    condition: str,
    /,
    *,
    out: object = None,
    **variables: object,
) -> Any:
    """Counts the elements `x` for which a condition holds, such as "x > limit"."""
    with Call("count_if", queue) as call:
        source = call.input(array, "array")
        result = call.output(out, (), INDEX)
        given = call.variables(variables, source)
        _native.count_if(call.native, source._native, result._native, condition, given)
        return call.number(out, result)


def find_extreme(name: str, queue: Recorder, array: object, out: object) -> Any:
    with Call(name, queue) as call:
        source = call.input(array, "array")
        result = call.output(out, (), INDEX)
        getattr(_native, name)(call.native, source._native, result._native)
        return call.number(out, result)


def argmin(queue: Recorder, array: object, *, out: object = None) -> Any:
    """The position of the first of the least elements. Unlike NumPy's, it passes over NaNs."""
    return find_extreme("argmin", queue, array, out)


def argmax(queue: Recorder, array: object, *, out: object = None) -> Any:
    """The position of the first of the greatest elements. Unlike NumPy's, it passes over NaNs."""
    return find_extreme("argmax", queue, array, out)


def reduce_segments(
    queue: Recorder,
    array: object,
    offsets: object,
    out: object = None,
    operation: Combining = "sum",
    *,
    dtype: DTypeLike | None = None,
) -> Any:
    """Sets `out[s]` to the reduction of the elements from `offsets[s]` up to `offsets[s + 1]`."""
    with Call("reduce_segments", queue) as call:
        source, bounds = call.input(array, "array"), call.input(offsets, "offsets")
        result = call.output(
            out, (max(bounds.size - 1, 0),), accumulator(dtype, source)
        )
        _native.reduce_segments(
            call.native,
            source._native,
            bounds._native,
            result._native,
            operation_of(operation),
        )
    return either(out, result)


def reduce_by_key(
    queue: Recorder,
    keys: object,
    values: object,
    operation: Combining = "sum",
    *,
    dtype: DTypeLike | None = None,
    count: object = None,
) -> tuple[Buffer, Buffer]:
    """For each run of equal neighbouring keys, gives its key and the reduction of its values.

    It waits, to cut both results to the number of runs. Given `count`, it leaves that number there.
    """
    with Call("reduce_by_key", queue) as call:
        names, source = call.input(keys, "keys"), call.input(values, "values")
        out_keys = call.output(None, (names.size,), names.dtype)
        out_values = call.output(None, (names.size,), accumulator(dtype, source))
        runs = call.count(count)
        _native.reduce_by_key(
            call.native,
            names._native,
            source._native,
            out_keys._native,
            out_values._native,
            runs._native,
            operation_of(operation),
        )
        if count is None:
            out_keys = call.picked(out_keys, runs)
            out_values = out_values[: len(out_keys)]
    return out_keys, out_values


def histogram(
    queue: Recorder,
    array: object,
    bins: int,
    low: float,
    high: float,
    *,
    out: object = None,
) -> Any:
    """Counts the elements in each of `bins` equal parts from `low` up to, but without, `high`."""
    with Call("histogram", queue) as call:
        source = call.input(array, "array")
        counts = call.output(out, shape_of(bins, "bins"), INDEX)
        first, last = (as_it_is(edge, "histogram: an edge") for edge in (low, high))
        _native.histogram(call.native, source._native, counts._native, first, last)
    return either(out, counts)
