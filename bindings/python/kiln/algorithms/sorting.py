"""Sorting, and searching in what is sorted. Every sort is stable, and NaNs are the greatest."""

from typing import Any

from numpy.typing import DTypeLike

from .. import _native
from .._dtypes import stored_dtype
from ._call import INDEX, Call, Recorder, either


def sort(
    queue: Recorder, array: object, out: object = None, *, descending: bool = False
) -> Any:
    """Sorts in place, or into `out`, and returns the sorted array."""
    with Call("sort", queue) as call:
        if out is None:
            source = result = call.changed(array, "array")
        else:
            source = call.input(array, "array")
            result = call.output(out, source.shape, source.dtype)
        _native.sort(call.native, source._native, result._native, bool(descending))
    return array if out is None else out


def sort_by_key(
    queue: Recorder, keys: object, values: object, *, descending: bool = False
) -> None:
    """Sorts the keys in place, and moves a value of any dtype along with each."""
    with Call("sort_by_key", queue) as call:
        pair = (
            call.changed(keys, "keys")._native,
            call.changed(values, "values")._native,
        )
        _native.sort_by_key(call.native, *pair, *pair, bool(descending))


def sort_by(
    queue: Recorder,
    array: object,
    key: DTypeLike,
    expression: str,
    /,
    *,
    descending: bool = False,
    **variables: object,
) -> Any:
    """Sorts in place by a key of the dtype `key`, which an expression makes of each element `x`."""
    with Call("sort_by", queue) as call:
        kind = _native.Kind.__members__.get(stored_dtype(key).name)
        if kind is None:
            raise call.refusal(
                f"its key must be an integer or a float, not {stored_dtype(key)}"
            )
        values = call.changed(array, "array")
        given = call.variables(variables, values)
        _native.sort_by(
            call.native, values._native, kind, expression, given, bool(descending)
        )
    return array


def argsort(
    queue: Recorder, keys: object, out: object = None, *, descending: bool = False
) -> Any:
    """The positions of the keys in sorted order."""
    with Call("argsort", queue) as call:
        source = call.input(keys, "keys")
        result = call.output(out, (source.size,), INDEX)
        _native.argsort(call.native, source._native, result._native, bool(descending))
    return either(out, result)


def search(
    name: str,
    queue: Recorder,
    array: object,
    wanted: object,
    out: object,
    descending: bool,
) -> Any:
    with Call(name, queue) as call:
        source = call.input(array, "array")
        keys = call.input(wanted, "wanted", source.dtype)
        result = call.output(out, keys.shape, INDEX)
        getattr(_native, name)(
            call.native, source._native, keys._native, result._native, bool(descending)
        )
    return either(out, result)


def lower_bound(
    queue: Recorder,
    array: object,
    wanted: object,
    out: object = None,
    *,
    descending: bool = False,
) -> Any:
    """For each of `wanted`, the first position in a sorted array that doesn't come before it."""
    return search("lower_bound", queue, array, wanted, out, descending)


def upper_bound(
    queue: Recorder,
    array: object,
    wanted: object,
    out: object = None,
    *,
    descending: bool = False,
) -> Any:
    """For each of `wanted`, the first position in a sorted array that comes after it."""
    return search("upper_bound", queue, array, wanted, out, descending)
