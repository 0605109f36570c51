"""What a program is built from, and how."""

from __future__ import annotations

import itertools
import os
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias, TypedDict

import numpy as np

from . import _native
from ._conversion import host_array
from ._dtypes import value_of
from .errors import ArgumentError

Path: TypeAlias = str | os.PathLike[str]
Define: TypeAlias = str | int | float | np.generic | None
Resolver: TypeAlias = Callable[[str], str | bytes | None] | Mapping[str, str | bytes]
"""Gives the text of a file by its name, such as "filters/blur.cl", or None if it has none."""


class Source:
    """Text, or several sources as one. Where a Source is taken, a file's name will do too."""

    def __init__(self, native: _native.Source, name: str) -> None:
        self._native = native
        self._name = name

    @staticmethod
    def from_text(text: str | bytes, name: str = "source.cl") -> Source:
        """Source text. Messages call it `name`, whose extension gives the language."""
        return Source(_native.Source.from_text(_encoded(text), name), name)

    @staticmethod
    def join(*sources: Source | Path) -> Source:
        """The sources one after another. Each keeps its own name and line numbers."""
        parts = [source_of(each) for each in sources]
        joined = _native.Source.join([part._native for part in parts])
        return Source(joined, " + ".join(part._name for part in parts))

    def __repr__(self) -> str:
        return f"<kiln.Source {self._name}>"


Sources: TypeAlias = Source | Path | Sequence[Source | Path]


def source_of(given: Sources) -> Source:
    """A list of sources is linked."""
    if isinstance(given, Source):
        return given
    if isinstance(given, list | tuple):
        parts = [source_of(each) for each in given]
        linked = _native.Source.link([part._native for part in parts])
        return Source(linked, ", ".join(part._name for part in parts))
    if not isinstance(given, str | os.PathLike):
        raise ArgumentError(f"a source is a Source or a file's name, not {given!r:.60}")
    name = os.fspath(given)
    if "\n" in name or "\0" in name or name.rstrip().endswith(("}", ";")):
        raise ArgumentError(
            f"{name!r:.40} is no file's name; for text, use kiln.Source.from_text(text)"
        )
    return Source(_native.Source(name), name)


def _encoded(text: str | bytes) -> bytes:
    if not isinstance(text, str | bytes):
        raise ArgumentError(
            f"a source's text is a str or bytes, not {type(text).__name__}"
        )
    return text.encode(errors="surrogateescape") if isinstance(text, str) else text


class KeptResolver:
    """Keeps a resolver findable by a number, which is all that the native module has of it."""

    _numbers = itertools.count()
    all: weakref.WeakValueDictionary[int, KeptResolver] = weakref.WeakValueDictionary()

    def __init__(self, resolver: Resolver) -> None:
        if not isinstance(resolver, Mapping) and not callable(resolver):
            raise ArgumentError(
                f"a resolver is a function or a mapping, not {resolver!r:.60}"
            )
        self.find = resolver.get if isinstance(resolver, Mapping) else resolver
        self.number = next(self._numbers)
        self.all[self.number] = self


def _ask(number: int, name: bytes) -> bytes | str | None:
    """For the native module: a file's contents, why it can't be read, or None if it is missing."""
    try:
        text = KeptResolver.all[number].find(os.fsdecode(name))
        return None if text is None else _encoded(text)
    except Exception as error:
        return f"the resolver raised {error!r}"


class BuildOptions(TypedDict, total=False):
    """The keywords of `Device.build`. What is set here wins over the configuration.

    Attributes:
        defines: Macros. A str is source text, and None is 1. A number becomes a literal of its
            type: a Python float is a `double`, and a `numpy.float32` a `float`.
        undefines: Macros to remove, after all defines.
        include_roots: Folders or URLs to search for headers.
        resolvers: Asked for sources and headers before all else.
        options: An option string as `clBuildProgram` takes it, such as "-D N=4 -cl-std=CL2.0".
        standard: The version of OpenCL C: "CL1.2", "CL2.0" or "CL3.0".
        instantiate: Instances of CUDA C++ templates to compile now: "reduce<float, 256>".
        raw_options: Compiler arguments, by the backend's name.
    """

    defines: Mapping[str, Define]
    undefines: Sequence[str]
    include_roots: Sequence[Path]
    resolvers: Sequence[Resolver]
    options: str
    standard: str
    instantiate: Sequence[str]
    raw_options: Mapping[str, Sequence[str]]
    fast_math: bool
    debug: bool
    line_info: bool
    warnings_as_errors: bool
    single_precision_constants: bool
    uniform_groups: bool
    flush_denormals: bool
    no_warnings: bool


def native_options(
    options: BuildOptions,
) -> tuple[_native.BuildOptions, list[KeptResolver]]:
    """The resolvers only answer while the second result lives."""
    native = _native.BuildOptions.parse(options.get("options", ""))
    defines = options.get("defines", {})
    if not isinstance(defines, Mapping):
        raise ArgumentError("defines takes a dict of the macros' values by their names")
    for name, value in defines.items():
        native.define(name, define_text(value, name))
    resolvers = options.get("resolvers", ())
    if not isinstance(resolvers, list | tuple):
        raise ArgumentError("resolvers takes a list")
    kept = [KeptResolver(resolver) for resolver in resolvers]
    for resolver in kept:
        native.add_resolver(resolver.number)
    for key, setting in options.items():
        if key not in BuildOptions.__annotations__:
            known = ", ".join(BuildOptions.__annotations__)
            raise ArgumentError(f"there is no build option '{key}', only {known}")
        if key not in ("options", "defines", "resolvers"):
            try:
                earlier = getattr(native, key)
                if isinstance(earlier, list) and isinstance(setting, list | tuple):
                    setting = [*earlier, *setting]
                setattr(native, key, setting)
            except TypeError:
                raise ArgumentError(
                    f"the build option '{key}' can't be {setting!r}"
                ) from None
    return native, kept


def define_text(value: Define, name: str) -> str:
    if value is None or isinstance(value, str):
        return "1" if value is None else value
    if isinstance(value, int) and -(2**31) <= value < 2**31:
        value = np.int32(value)
    number = host_array(value, f"the define '{name}'")
    if number.ndim != 0 or number.dtype.kind not in "biuf":
        raise ArgumentError(
            f"the define '{name}' takes a number or a str, not {value!r:.60}"
        )
    return _native.literal(
        value_of(number.astype(np.float32) if number.dtype == np.half else number)
    )
