"""The arguments of a kernel that are neither numbers nor memory."""

from typing import Literal, get_args

from numpy.typing import DTypeLike

from . import _native
from ._dtypes import data_type, stored_dtype
from .errors import ArgumentError
from .ranges import Counts, shape_of, size_of

Addressing = Literal["none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"]
Filter = Literal["nearest", "linear"]


def choice(given: str, choices: object, name: str) -> int:
    """The place of a word among those of a Literal, which are in the order of a C++ enum."""
    words = get_args(choices)
    if given not in words:
        raise ArgumentError(f"{name} is one of {', '.join(words)}, not {given!r}")
    return words.index(given)


class Local:
    """Local memory of `count` elements in each work-group, for a `local T*` parameter."""

    def __init__(self, count: Counts, dtype: DTypeLike) -> None:
        whole = stored_dtype(dtype)
        self._shape = shape_of(count, "the count") + whole.shape
        self._dtype = whole.base
        self._native = _native.Local(data_type(self._dtype), size_of(self._shape))

    def __repr__(self) -> str:
        return f"<kiln.Local {self._shape} of {self._dtype}>"


class Sampler:
    """For a `sampler_t` parameter. The words mean what they do in OpenCL."""

    def __init__(
        self,
        *,
        normalized: bool = False,
        addressing: Addressing = "clamp_to_edge",
        filter: Filter = "nearest",
    ) -> None:
        self._settings = f"{normalized=}, {addressing=}, {filter=}"
        self._native = _native.Sampler(
            bool(normalized),
            choice(addressing, Addressing, "addressing"),
            choice(filter, Filter, "filter"),
        )

    def __repr__(self) -> str:
        return f"kiln.Sampler({self._settings})"
