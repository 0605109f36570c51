"""Pixels on a device."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from . import _native
from ._dtypes import DType, stored_dtype
from .arguments import choice
from .ranges import Counts, shape_of

if TYPE_CHECKING:
    from .queue import Queue

Channels = Literal["r", "rg", "rgba", "bgra", "argb", "srgba", "sbgra"]
ChannelType = Literal[
    "snorm8", "snorm16", "unorm8", "unorm16", "int8", "int16", "int32",
    "uint8", "uint16", "uint32", "float16", "float32",
]  # fmt: skip


class Image:
    """For a parameter such as an `image2d_t`. `Queue.create_image` makes one.

    Attributes:
        shape: That of its array: `(height, width, channels)` in two dimensions, with no last axis
            for one channel, and with the slices or layers first.
        dtype: How its array stores one channel.
    """

    def __init__(
        self,
        queue: Queue,
        size: Counts,
        channels: Channels,
        type: ChannelType,
        layers: int | None,
    ) -> None:
        order = (1, 2, 4, 5, 6, 7, 8)[choice(channels, Channels, "channels")]
        stack = () if layers is None else shape_of(layers, "layers")
        self._native: _native.Image = queue._native.create_image(
            size, layers, order, choice(type, ChannelType, "type")
        )
        self._format = f"{channels} {type}"
        self._channels = min(order, 4)
        lanes = (self._channels,) if self._channels > 1 else ()
        self.device = queue.device
        self.shape: tuple[int, ...] = stack + shape_of(size, "the size")[::-1] + lanes
        self.dtype: DType = stored_dtype(
            type.replace("snorm", "int").replace("unorm", "uint")
        )

    def __repr__(self) -> str:
        return f"<kiln.Image {self.shape} of {self._format} on {self.device.selector}>"
