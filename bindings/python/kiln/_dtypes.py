"""Between NumPy's dtypes and Kiln's data types."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._native import DataType, Form, Kind, Value, learn_scalar_class
from .errors import ArgumentError

Array: TypeAlias = NDArray[Any]
DType: TypeAlias = np.dtype[Any]


def stored_dtype(dtype: DTypeLike) -> DType:
    """A dtype in the byte order of the machine, which is that of its devices too."""
    try:
        given = np.dtype(dtype)
    except TypeError as error:
        raise ArgumentError(f"{dtype!r} is not a dtype") from error
    # A dtype calls itself native whatever the order of the arrays inside it.
    return given.newbyteorder("=") if given.kind == "V" or not given.isnative else given


@lru_cache(maxsize=1024)
def data_type(dtype: DType) -> DataType:
    """How Kiln sees a `stored_dtype`."""
    if dtype.subdtype is not None:
        element = data_type(dtype.base)
        for count in reversed(dtype.shape):
            element = DataType.array(element, count)
        return element
    if dtype.kind == "V":
        fields = [
            (name, offset_of(dtype, name), data_type(dtype[name]))
            for name in dtype.names or ()
            if dtype[name].itemsize != 0
        ]
        return DataType.structure(dtype.itemsize, fields)
    if dtype.kind == "S":
        return DataType.array(DataType.number(Kind.int8, 1), dtype.itemsize)
    if dtype.name in ("complex64", "complex128"):
        return DataType.complex(Kind[f"float{dtype.itemsize * 4}"])
    if dtype.name not in Kind.__members__:
        raise ArgumentError(f"no kernel can take the dtype {dtype}")
    return DataType.number(Kind[dtype.name], 1)


def offset_of(dtype: DType, field: str) -> int:
    assert dtype.fields is not None
    return dtype.fields[field][1]


def dtype_of(type: DataType, *, is_field: bool = False) -> DType:
    """The dtype with that layout. A vector is an array of its lanes.

    Three lanes take up four. The fourth is left out only of a field, where it can be padding.
    """
    if type.form() == Form.structure:
        if not type.fields():
            return np.dtype((np.void, type.size()))
        names, offsets, types = zip(*type.fields())
        formats = [dtype_of(each, is_field=True) for each in types]
        return np.dtype(
            {
                "names": names,
                "formats": formats,
                "offsets": offsets,
                "itemsize": type.size(),
            }
        )
    if type.form() == Form.array:
        element = dtype_of(type.element())
        return np.dtype(
            (element.base, (type.size() // element.itemsize, *element.shape))
        )
    scalar = np.dtype(type.kind().name)
    lanes = type.lanes() if is_field else type.size() // scalar.itemsize
    return scalar if lanes == 1 else np.dtype((scalar, (lanes,)))


def value_of(array: Array) -> Value:
    """All of a small array as one value."""
    dtype = np.dtype((array.dtype, array.shape)) if array.ndim else array.dtype
    return Value(data_type(dtype), array.tobytes())


# The codes of the C types, since two of NumPy's classes may have one size.
for _code in "fiIldLqQBbHh?":
    learn_scalar_class(np.dtype(_code).type, data_type(np.dtype(_code)))
