"""Compiled code, and its kernels."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING

from numpy.typing import DTypeLike

from . import _native
from ._dtypes import DType, data_type, dtype_of, stored_dtype
from .buffer import Buffer
from .errors import ArgumentError
from .records import BuildReport, Signature

if TYPE_CHECKING:
    from .device import Device


class Kernel:
    """A kernel of a built program. It holds no arguments, so threads may launch it at once.

    Attributes:
        signature: Its parameters, which each launch is checked against.
        program: The program that it is of.
    """

    def __init__(self, native: _native.Kernel, program: Program) -> None:
        self._native = native
        self.program = program
        self.signature: Signature = native.signature()
        parameters = self.signature.parameters
        self._all_positions = range(len(parameters))
        self._positions = {
            each.name: position for position, each in enumerate(parameters) if each.name
        }
        self._descriptions = [
            f"kernel '{self.name}': parameter {number} '{each.name}'".removesuffix(
                " ''"
            )
            for number, each in enumerate(parameters, start=1)
        ]
        # The fields of structs are read now, while the sources are likely to be as they were.
        self._types = [native.type(position) for position in self._all_positions]
        self._dtypes = [
            None if type.form() == _native.Form.bytes else dtype_of(type)
            for type in self._types
        ]
        # Only Python knows a buffer's rows, so it has to look at each launch with a float3.
        self._padded_threes = {
            position for position, type in enumerate(self._types) if type.lanes() == 3
        }
        self._shortcut = None if self._padded_threes else native

    @property
    def name(self) -> str:
        """Its name in the source."""
        return self.signature.name

    @property
    def max_group_size(self) -> int:
        """The most work-items that one group of it may have."""
        return self._native.max_group_size()

    @property
    def local_memory(self) -> int:
        """The bytes of local memory that the kernel itself declares."""
        return self._native.local_memory()

    @property
    def registers(self) -> int:
        """The registers that one work-item takes; 0 where the driver doesn't tell."""
        return self._native.registers()

    def dtype(self, parameter: str | int) -> DType | None:
        """The dtype of a parameter's value, or of what it points to; None if that has no type.

        A struct has the kernel's own fields and offsets, and a vector is an array of its lanes.
        """
        return self._dtypes[self._position(parameter)]

    def _position(self, parameter: str | int) -> int:
        if isinstance(parameter, str):
            return self._native.position(parameter)
        if parameter not in self._all_positions:
            raise ArgumentError(
                f"{self.signature} has no parameter at position {parameter!r}"
            )
        return operator.index(parameter)

    def __repr__(self) -> str:
        return f"<kiln.Kernel {self.signature} on {self.program.device.selector}>"


class Program:
    """Compiled code on one device. It never changes: a rebuild gives a new one.

    Attributes:
        device: The device that it was built for.
    """

    def __init__(
        self, native: _native.Program, device: Device, resolvers: object = ()
    ) -> None:
        self._native = native
        self.device = device
        # Kept alive for a rebuild, and for reading the fields of structs.
        self._resolvers = resolvers

    @property
    def report(self) -> BuildReport:
        """What the build found out, such as the compiler's warnings."""
        return self._native.report()

    def kernel(self, name: str) -> Kernel:
        """The kernel of that name, or an instance of a template such as "reduce<float, 256>"."""
        return Kernel(self._native.kernel(name), self)

    def variable(self, name: str, dtype: DTypeLike) -> Buffer:
        """The memory of a `__device__` or `__constant__` variable of CUDA C++."""
        element = stored_dtype(dtype).base
        native = self._native.variable(name, data_type(element))
        return Buffer(native, self.device, (native.size(),), element, [])

    def sources_changed(self) -> bool:
        """Whether a file that the build read has changed, or one that it missed has appeared."""
        return self._native.sources_changed()

    def rebuild(self) -> Program:
        """Builds the current sources with the same options."""
        return Program(self._native.rebuild(), self.device, self._resolvers)

    def __repr__(self) -> str:
        names = ", ".join(kernel.name for kernel in self.report.kernels) or "no kernel"
        return f"<kiln.Program with {names} on {self.device.selector}>"
