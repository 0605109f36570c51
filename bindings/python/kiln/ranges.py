"""The sizes of a launch. Counts go by dimension as in OpenCL: `(width, height, depth)`."""

import math
from collections.abc import Sequence
from typing import NamedTuple, SupportsIndex, TypeAlias

import numpy as np

from ._native import learn_range_class
from .errors import ArgumentError

Counts: TypeAlias = SupportsIndex | Sequence[SupportsIndex]


class Range(NamedTuple):
    """The work-items of one launch.

    Attributes:
        size: The number of work-items. Exactly this many run.
        local: The size of a work-group, which must divide `size`. Left out, Kiln picks one.
        offset: Added to each item's global id. OpenCL C only.
        shared_memory: Bytes of dynamic shared memory for each group. CUDA C++ only.
    """

    size: Counts
    local: Counts | None = None
    offset: Counts | None = None
    shared_memory: int = 0


learn_range_class(Range)


def grid(groups: Counts, local: Counts, shared_memory: int = 0) -> Range:
    """A range as CUDA gives it: a grid of `groups` blocks of `local` threads each."""
    blocks, threads = shape_of(groups, "groups"), shape_of(local, "local")
    dimensions = max(len(blocks), len(threads))
    blocks, threads = ((*counts, 1, 1)[:dimensions] for counts in (blocks, threads))
    size = tuple(count * each for count, each in zip(blocks, threads))
    return Range(size, threads, shared_memory=shared_memory)


def shape_of(counts: Counts, name: str) -> tuple[int, ...]:
    """One count or several as a tuple. `name` is for the ArgumentError."""
    listed = counts if isinstance(counts, Sequence) else (counts,)
    if not all(isinstance(count, int | np.integer) and count >= 0 for count in listed):
        raise ArgumentError(f"{name} takes integers from 0 on, but got {counts!r}")
    return tuple(map(int, listed))


def size_of(shape: tuple[int, ...]) -> int:
    """The number of elements. Raises ArgumentError if no machine could count them."""
    size = math.prod(shape)
    if size >= 2**63:
        raise ArgumentError(f"no memory has the shape {shape}")
    return size
