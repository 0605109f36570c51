"""Gives an array another dtype, if that changes no value. All else is refused by name.

NumPy's own casts wrap, truncate and pair fields by position. Here `[1.0, 2.0]` may become
integers and `[1.5]` may not, and the fields of a struct are paired by their names.
"""

from collections.abc import Mapping
from enum import Enum, auto

import numpy as np

from ._dtypes import Array, DType, offset_of, stored_dtype, value_of
from ._native import Value
from .errors import ArgumentError


class Rule(Enum):
    """Which numbers may become which."""

    exact = auto()
    """Any that keep their value."""
    literal = auto()
    """As a kernel's scalar argument: a float is rounded, and never becomes an integer."""
    reversible = auto()
    """None but to their own kind and size, since the result will be converted back."""


def host_array(given: object, name: str) -> Array:
    """What NumPy makes of `given`, with no copy if that has memory of its own."""
    if type(given) is np.ndarray:
        return given
    if hasattr(given, "_mask"):
        raise ArgumentError(f"{name} is a masked array, and its mask would be lost")
    try:
        if isinstance(given, bytes):
            return np.frombuffer(given, np.uint8)
        if hasattr(given, "__dlpack__") and not hasattr(given, "__array__"):
            return np.from_dlpack(given)
        array = np.asarray(given)
    except (TypeError, ValueError, RuntimeError, BufferError) as error:
        raise ArgumentError(f"{name} is no array: {error}") from error
    if array.dtype.kind in "OU":
        raise ArgumentError(
            f"{name} takes numbers of up to 64 bits, but got {given!r:.60}"
        )
    return array


def rule_for(given: object) -> Rule:
    """Python's own numbers have no dtype to keep."""
    return (
        Rule.literal
        if isinstance(given, list | tuple | int | float | complex)
        else Rule.exact
    )


def convert(
    array: Array, dtype: DType | None, name: str, rule: Rule = Rule.exact
) -> Array:
    """A contiguous array of `dtype`, or of its own in the machine's byte order."""
    if dtype is None:
        dtype = stored_dtype(array.dtype)
    if array.dtype == dtype:
        return array if array.flags.c_contiguous else array.copy()
    converted = np.zeros(array.shape, dtype)
    assign(converted, array, name, rule)
    return converted


def assign(target: Array, source: Array, name: str, rule: Rule) -> None:
    if target.dtype.names and source.dtype.names:
        require_fields(target.dtype, source.dtype.names, name)
        for field in source.dtype.names:
            path = f"{name}: field '{field}'"
            to, part = (field_of(array, field) for array in (target, source))
            wanted, had = to.shape[target.ndim :], part.shape[source.ndim :]
            if wanted != had:
                raise ArgumentError(f"{path} takes the shape {wanted}, but got {had}")
            assign(to, part, path, rule)
    elif np.can_cast(source.dtype, target.dtype, "equiv"):
        target[...] = source
    else:
        assign_numbers(target, source, name, rule)


def field_of(array: Array, field: str) -> Array:
    """A view of it, in which a string is an array of chars."""
    part: Array = array[field]
    return part.view((np.int8, (part.itemsize,))) if part.dtype.kind == "S" else part


def require_fields(dtype: DType, given: tuple[str, ...], name: str) -> None:
    """Each field must be given, or else another member of its union."""
    names = dtype.names or ()
    for field in given:
        if field not in names:
            raise ArgumentError(
                f"{name} has no field '{field}', only {', '.join(names)}"
            )
    for field in names:
        sharing = [other for other in given if overlap(dtype, field, other)]
        if not sharing:
            raise ArgumentError(f"{name}: field '{field}' is missing")
        if field in given and len(sharing) > 1:
            raise ArgumentError(
                f"{name}: the fields {sharing} share their bytes; give only one"
            )


def overlap(dtype: DType, a: str, b: str) -> bool:
    first, second = sorted((a, b), key=lambda field: offset_of(dtype, field))
    return offset_of(dtype, first) + dtype[first].itemsize > offset_of(dtype, second)


def with_members_of(array: Array, dtype: DType) -> Array:
    """A view of structs without those members of their unions that `dtype` doesn't have."""
    names, wanted = array.dtype.names, dtype.names
    if not names or not wanted:
        return array
    kept = [
        field
        for field in names
        if field in wanted
        or not any(
            overlap(array.dtype, field, other) for other in names if other in wanted
        )
    ]
    return array[kept]


def assign_numbers(target: Array, source: Array, name: str, rule: Rule) -> None:
    had, wanted = source.dtype, target.dtype
    # Booleans and integers, floats, complex numbers.
    ranks = {"b": 0, "i": 0, "u": 0, "f": 1, "c": 2}
    old, new = ranks.get(had.kind), ranks.get(wanted.kind)
    allowed = (
        old is not None
        and new is not None
        and {
            Rule.exact: old < 2 or new == 2,
            Rule.literal: old <= new or source.size == 0,
            Rule.reversible: old == new and had.itemsize == wanted.itemsize,
        }[rule]
    )
    if not allowed:
        reason = ", and it may be written" if rule is Rule.reversible else ""
        raise ArgumentError(f"{name} takes {wanted}, but got {had}{reason}")
    with np.errstate(all="ignore"):
        target[...] = source
        if rule is Rule.literal and old != 0:
            return
        kept = keeps_values(target, source)
    if not kept.all():
        raise ArgumentError(
            f"{name} takes {wanted}, but got {had} with the value {source[~kept][0]}, "
            "which that can't hold exactly"
        )


def keeps_values(target: Array, source: Array) -> Array:
    """For each element, whether it survives the way there and back."""
    if source.dtype.kind == "c":
        return np.asarray(
            keeps_values(target.real, source.real)
            & keeps_values(target.imag, source.imag)
        )
    result = target.real
    kept = (result.astype(source.dtype) == source) & ((result < 0) == (source < 0))
    for integers, floats in ((source, result), (result, source)):
        # A float beyond an integer's range becomes any integer, and by chance the right one.
        if integers.dtype.kind in "iu" and floats.dtype.kind == "f":
            wide = floats.astype(np.float64)
            limits = np.iinfo(integers.dtype)
            kept &= (wide >= float(limits.min)) & (wide < float(limits.max + 1))
    if source.dtype.kind == result.dtype.kind == "f":
        kept |= np.isnan(source)
    return np.asarray(kept)


def as_it_is(given: object, name: str) -> Value:
    """A value in its own type, for the library to judge."""
    return value_of(convert(host_array(given, name), None, name))


def one_value(given: object, dtype: DType, name: str) -> Array:
    """One element of `dtype`. A struct may come as a dict or a tuple, and a vector as its lanes."""
    element = np.zeros((), dtype)
    assign_value(element, given, name)
    return element


def assign_value(target: Array, given: object, name: str) -> None:
    names = target.dtype.names
    if names and isinstance(given, list | tuple):
        count = len(target) if target.ndim else len(names)
        if len(given) != count:
            raise ArgumentError(f"{name} takes {count} values, but got {len(given)}")
        if target.ndim:
            for index, item in enumerate(given):
                assign_value(target[index, ...], item, f"{name}[{index}]")
            return
        given = dict(zip(names, given))
    if names and isinstance(given, Mapping) and not target.ndim:
        require_fields(target.dtype, tuple(given), name)
        for field, item in given.items():
            assign_value(target[field], item, f"{name}: field '{field}'")
        return
    source = host_array(given, name)
    if (
        source.dtype.kind == "c"
        and target.dtype.kind == "f"
        and source.size * 2 == target.size
    ):
        source = np.stack([source.real, source.imag], axis=-1)
    if source.size != target.size or (source.ndim > 1 and source.shape != target.shape):
        raise ArgumentError(
            f"{name} takes the shape {target.shape}, but got {source.shape}"
        )
    assign(target, source.reshape(target.shape), name, Rule.literal)
