"""Puts a launch's arguments in order, and converts those that the native module doesn't take."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from . import _exchange, _native
from ._conversion import as_it_is, host_array, one_value
from ._operands import Operands
from .arguments import Local, Sampler
from .buffer import Buffer
from .errors import ArgumentError
from .image import Image
from .ranges import Counts, Range

if TYPE_CHECKING:
    from .program import Kernel

RANGE_KEYWORDS = ("local", "offset", "shared_memory")


def arrange(
    kernel: Kernel,
    range: Counts | Range,
    arguments: tuple[object, ...],
    named: dict[str, Any],
) -> tuple[Counts | Range, tuple[object, ...]]:
    """Sorts the keywords into the range and the arguments.

    A kernel may have a parameter `offset`. That keyword is then the kernel's, unless the parameter
    was given by position.
    """
    by_position: dict[int, object] = {}
    settings = {}
    for name, given in named.items():
        position = kernel._positions.get(name, -1)
        if position >= len(arguments):
            by_position[position] = given
        elif name in RANGE_KEYWORDS:
            settings[name] = given
        else:
            # For an unknown name, this raises an error that lists the known ones.
            position = kernel._native.position(name)
            raise ArgumentError(f"{kernel._descriptions[position]} is given twice")
    while by_position:
        if len(arguments) not in by_position:
            raise ArgumentError(f"{kernel._descriptions[len(arguments)]} is missing")
        arguments += (by_position.pop(len(arguments)),)
    if settings:
        range = (
            range._replace(**settings)
            if isinstance(range, Range)
            else Range(range, **settings)
        )
    return range, arguments


def prepare(
    operands: Operands, kernel: Kernel, arguments: tuple[object, ...]
) -> tuple[object, ...]:
    """The arguments as the native module takes them."""
    if len(arguments) != len(kernel.signature.parameters):
        # The launch will say how many it takes.
        return (None,) * len(arguments)
    return tuple(
        [
            prepare_one(operands, kernel, position, given)
            for position, given in enumerate(arguments)
        ]
    )


def prepare_one(
    operands: Operands, kernel: Kernel, position: int, given: object
) -> object:
    if (
        given is None
        or type(given) is float
        or (type(given) is int and -(2**63) <= given < 2**63)
    ):
        return given
    if isinstance(given, Local | Sampler | Image):
        return given._native
    if isinstance(given, np.float16 | np.longdouble):
        return float(given)
    name = kernel._descriptions[position]
    if isinstance(given, int | float | np.bool_ | np.integer | np.floating):
        return as_it_is(given, name)
    takes_value = kernel.signature.parameters[position].kind == "value"
    if (
        isinstance(given, Buffer)
        or not (takes_value or isinstance(given, np.generic))
        or _exchange.is_on_gpu(given)
    ):
        return prepare_array(operands, kernel, position, given)
    wanted = kernel._dtypes[position]
    if wanted is None or (
        isinstance(given, np.void) and not (wanted.names and given.dtype.names)
    ):
        return as_it_is(given, name)
    if position in kernel._padded_threes and host_array(given, name).shape == (3,):
        given = [*host_array(given, name).tolist(), 0]
    return _native.Value(
        kernel._types[position], one_value(given, wanted, name).tobytes()
    )


def prepare_array(
    operands: Operands, kernel: Kernel, position: int, given: object
) -> _native.Buffer:
    parameter = kernel.signature.parameters[position]
    name, wanted = kernel._descriptions[position], kernel._dtypes[position]
    writes = parameter.kind != "value" and not parameter.read_only
    buffer = operands.buffer(
        given, name, writes=writes, dtype=None if wanted is None else wanted.base
    )
    if position in kernel._padded_threes and buffer.shape[1:][-1:] == (3,):
        raise ArgumentError(
            f"{name} is '{parameter.type}', whose vectors take up four lanes, but got rows of "
            "three; give it rows of four, or take scalars and use vload3"
        )
    # CUDA's float3 is no vector to a launch, but an array.
    element = kernel._types[position]
    if (
        element.form() == _native.Form.array
        and wanted is not None
        and buffer.dtype == wanted.base
    ):
        if (
            buffer.shape[1:][-1:] not in ((), wanted.shape)
            or buffer.nbytes % wanted.itemsize != 0
        ):
            raise ArgumentError(
                f"{name} takes rows of {wanted.shape[0]}, but got the shape {buffer.shape}"
            )
        return buffer._native.view(element)
    return buffer._native
