"""Memory on a device."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike

from . import _exchange, _native
from ._dtypes import Array, DType, data_type, stored_dtype
from .errors import ArgumentError
from .ranges import Counts

if TYPE_CHECKING:
    from .device import Device


class Buffer:
    """A contiguous array on a device. `Queue.upload` and `Queue.allocate` make one.

    Slices and views share its memory. So does another library that takes it by DLPack or by
    `__cuda_array_interface__`, as in `cupy.from_dlpack(buffer)` or `torch.from_dlpack(buffer)`.
    """

    __slots__ = ("_native", "_device", "_shape", "_dtype", "_sharers", "__weakref__")

    def __init__(
        self,
        native: _native.Buffer,
        device: Device,
        shape: tuple[int, ...],
        dtype: DType,
        sharers: list[_exchange.Sharer],
    ) -> None:
        self._native = native
        self._device = device
        self._shape = shape
        self._dtype = dtype
        # One list for all views of this memory.
        self._sharers = sharers

    @property
    def device(self) -> Device:
        """The device that it lies on."""
        return self._device

    @property
    def shape(self) -> tuple[int, ...]:
        """As NumPy's, in row-major order. A kernel only sees the elements in a row."""
        return self._shape

    @property
    def dtype(self) -> DType:
        """The type of its elements, which a launch checks."""
        return self._dtype

    @property
    def size(self) -> int:
        """The number of elements."""
        return math.prod(self._shape)

    @property
    def nbytes(self) -> int:
        """Its size in bytes."""
        return self.size * self._dtype.itemsize

    def __len__(self) -> int:
        if not self._shape:
            raise TypeError("a buffer with no dimensions has no length")
        return self._shape[0]

    def __getitem__(self, rows: slice) -> Buffer:
        """A part of the first axis, as in `buffer[10:20]`."""
        if not isinstance(rows, slice) or rows.step not in (None, 1):
            raise ArgumentError(
                f"a buffer only takes a slice with no step, not {rows!r}; download it to read it"
            )
        taken = range(*rows.indices(len(self)))
        row = math.prod(self._shape[1:])
        native = self._native.slice(taken.start * row, len(taken) * row)
        return self._view(native, (len(taken), *self._shape[1:]), self._dtype)

    def reshape(self, *shape: Counts) -> Buffer:
        """The same elements in another shape. One count may be -1, as in NumPy."""
        try:
            stand_in = np.broadcast_to(False, self._shape).reshape(*shape)  # type: ignore[arg-type]
        except (TypeError, ValueError) as error:
            raise ArgumentError(str(error)) from error
        return self._view(self._native, stand_in.shape, self._dtype)

    def view(self, dtype: DTypeLike) -> Buffer:
        """The same bytes as another dtype. If its size differs, that of the last axis changes."""
        whole = np.dtype(dtype)
        if whole != stored_dtype(whole) or whole.itemsize == 0:
            raise ArgumentError(f"a buffer can't be viewed as {whole}")
        shape = self._shape
        if whole.itemsize != self._dtype.itemsize:
            row = math.prod(shape[-1:]) * self._dtype.itemsize
            if row % whole.itemsize != 0:
                raise ArgumentError(
                    f"rows of {row} bytes don't make whole elements of {whole}"
                )
            shape = (*shape[:-1], row // whole.itemsize)
        native = self._native.view(data_type(whole.base))
        return self._view(native, shape + whole.shape, whole.base)

    def _view(
        self, native: _native.Buffer, shape: tuple[int, ...], dtype: DType
    ) -> Buffer:
        return Buffer(native, self._device, shape, dtype, self._sharers)

    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> Array:
        """Waits for all the device's queues, and downloads it."""
        if copy is False:
            raise ArgumentError("a buffer can't become a NumPy array with no copy")
        self._device.finish()
        return np.asarray(self._device.queue().download(self), dtype)

    def __dlpack_device__(self) -> tuple[int, int]:
        """DLPack's number for its kind of device, and which one it is."""
        return _exchange.dlpack_device(self._device)

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        """Shares it on CUDA and on the host backend, and makes `stream` wait for Kiln's work."""
        return _exchange.to_dlpack(self, stream, max_version, dl_device, copy)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        """Shares it on CUDA. Not all readers heed a stream, so this waits for Kiln's work."""
        return _exchange.to_cuda_interface(self)

    def __repr__(self) -> str:
        return (
            f"<kiln.Buffer {self._shape} of {self._dtype} on {self._device.selector}>"
        )


_native.learn_buffer_class(Buffer)
