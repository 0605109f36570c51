"""Picking elements by a condition or by their positions.

`copy_if` and `unique` wait, and return as many elements as were picked. The partitions return the
whole result and that number. Given `count`, an integer array of one element, none of them waits:
the number is left there.
"""

from typing import Any

from .. import _native
from ..buffer import Buffer
from ._call import Call, Recorder, either


def room(call: Call, source: Buffer, out: object) -> Buffer:
    """An `out` of any size will do, if all that is picked fits."""
    if out is None:
        return call.output(None, (source.size,), source.dtype)
    return call.changed(out, "out")


def copy_if(
    queue: Recorder,
    array: object,
    condition: str,
    /,
    *,
    out: object = None,
    count: object = None,
    **variables: object,
) -> Buffer:
    """The elements `x` for which a condition holds, in their order."""
    with Call("copy_if", queue) as call:
        source = call.input(array, "array")
        result, picks = room(call, source, out), call.count(count)
        given = call.variables(variables, source)
        _native.copy_if(
            call.native, source._native, result._native, picks._native, condition, given
        )
        return call.picked(result, picks) if count is None else result


def unique(
    queue: Recorder, array: object, *, out: object = None, count: object = None
) -> Buffer:
    """The first of each run of equal neighbours. Sort first to get what NumPy's gives."""
    with Call("unique", queue) as call:
        source = call.input(array, "array")
        result, picks = room(call, source, out), call.count(count)
        _native.unique(call.native, source._native, result._native, picks._native)
        return call.picked(result, picks) if count is None else result


def split(
    name: str,
    queue: Recorder,
    array: object,
    condition: str,
    out: object,
    count: object,
    variables: dict[str, object],
) -> tuple[Any, Any]:
    with Call(name, queue) as call:
        source = call.input(array, "array")
        result, picks = (
            call.output(out, (source.size,), source.dtype),
            call.count(count),
        )
        given = call.variables(variables, source)
        run = getattr(_native, name)
        run(
            call.native, source._native, result._native, picks._native, condition, given
        )
        return either(out, result), call.number(count, picks)


def partition(
    queue: Recorder,
    array: object,
    condition: str,
    /,
    *,
    out: object = None,
    count: object = None,
    **variables: object,
) -> tuple[Any, Any]:
    """Those elements `x` for which a condition holds, then the others in reverse; and how many."""
    return split("partition", queue, array, condition, out, count, variables)


def stable_partition(
    queue: Recorder,
    array: object,
    condition: str,
    /,
    *,
    out: object = None,
    count: object = None,
    **variables: object,
) -> tuple[Any, Any]:
    """Like `partition`, but the other elements keep their order too."""
    return split("stable_partition", queue, array, condition, out, count, variables)


def gather(
    queue: Recorder, array: object, positions: object, out: object = None
) -> Any:
    """`out[i] = array[positions[i]]`. A position outside the array, as -1 is, moves nothing.

    A new `out` has zeros there.
    """
    with Call("gather", queue) as call:
        source, places = call.input(array, "array"), call.input(positions, "positions")
        result = call.output(out, places.shape, source.dtype)
        if out is None:
            queue.fill(result.reshape(-1).view("u1"), 0)
        _native.gather(call.native, source._native, places._native, result._native)
    return either(out, result)


def scatter(queue: Recorder, array: object, positions: object, out: object) -> Any:
    """`out[positions[i]] = array[i]`. If a position occurs twice, either element may land there."""
    with Call("scatter", queue) as call:
        result = call.changed(out, "out")
        source = call.input(array, "array", result.dtype)
        places = call.input(positions, "positions")
        _native.scatter(call.native, source._native, places._native, result._native)
    return out
