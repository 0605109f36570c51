"""Finds the fastest way to build and launch a kernel, and remembers it."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from .. import _native
from .._launch import arrange, prepare
from .._operands import Operands
from ..errors import ArgumentError
from ..program import Kernel
from ..queue import Queue
from ..ranges import Counts, Range
from ..sources import (
    BuildOptions,
    Define,
    Sources,
    define_text,
    native_options,
    source_of,
)


class Candidate(NamedTuple):
    """One way to build and launch a kernel.

    Attributes:
        defines: Macros, which win over those of the options.
        local: The work-group size. Left out, the range's is used, or else Kiln picks one.
        size: The number of work-items. Left out, the range's is used.
    """

    defines: Mapping[str, Define] = MappingProxyType({})
    local: Counts | None = None
    size: Counts | None = None


class Trial(NamedTuple):
    """What became of a candidate: a launch's median time, or why it was dropped."""

    candidate: Candidate
    seconds: float
    failure: str


class Tuned(NamedTuple):
    """The outcome of a tuning, ready for `queue.launch(tuned.kernel, tuned.range, ...)`.

    Attributes:
        best: The fastest candidate that gave the first one's output.
        remembered: Whether it is the stored result of an earlier tuning.
    """

    best: Candidate
    kernel: Kernel
    range: Range
    trials: tuple[Trial, ...]
    remembered: bool


def combinations(
    defines: Mapping[str, Sequence[Define]], locals: Sequence[Counts | None] = (None,)
) -> list[Candidate]:
    """All combinations of the macros' values and the work-group sizes, the first of each first."""
    return [
        Candidate(dict(zip(defines, values)), local)
        for values in itertools.product(*defines.values())
        for local in locals
    ]


def tune(
    queue: Queue,
    source: Sources,
    kernel: str,
    range: Counts | Range,
    arguments: Sequence[object] | Mapping[str, Any],
    candidates: Sequence[Candidate],
    *,
    options: BuildOptions | None = None,
    tolerance: float = 1e-5,
    size: str = "",
    again: bool = False,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Tuned:
    """Times the candidates, and remembers the fastest for this device, source and size.

    Args:
        arguments: A list, or a dict by name. Their contents are restored afterwards.
        candidates: The first is the reference: it must work, and the others must give its output.
        tolerance: How far a float may be from the reference's, as a share of the largest.
        size: Tells problems apart. Left out, it is made from the range and the arguments' sizes.
        again: Tunes even if a result is remembered.
        progress: Called with the number of candidates that are done, and that of all.
    """
    if not candidates or not all(isinstance(each, Candidate) for each in candidates):
        raise ArgumentError("tune takes a list of at least one Candidate")
    common = options or {}

    def build(candidate: Candidate) -> Kernel:
        own = common.copy()
        own["defines"] = {**common.get("defines", {}), **candidate.defines}
        return queue.device.build(source, **own).kernel(kernel)

    reference = build(candidates[0])
    if isinstance(arguments, Mapping):
        range, arguments = arrange(reference, range, (), dict(arguments))
    listed: list[tuple[dict[str, str], object, object]] = [
        (
            {name: define_text(value, name) for name, value in each.defines.items()},
            *each[1:],
        )
        for each in candidates
    ]
    native, _resolvers = native_options(common)
    with Operands(queue) as operands:
        best, items, local, outcomes, remembered = _native.tune(
            queue._native,
            source_of(source)._native,
            native,
            reference._native,
            range,
            prepare(operands, reference, tuple(arguments)),
            listed,
            (tolerance, size, again),
            progress,
        )
    whole = range if isinstance(range, Range) else Range(range)
    return Tuned(
        candidates[best],
        build(candidates[best]),
        whole._replace(size=items, local=local),
        tuple(Trial(each, *outcome) for each, outcome in zip(candidates, outcomes)),
        remembered,
    )
