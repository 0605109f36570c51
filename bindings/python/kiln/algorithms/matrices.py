"""Matrices, in row-major order."""

import math
from typing import Any

from .. import _native
from ._call import Call, Recorder, either


def transpose(queue: Recorder, matrix: object, out: object = None) -> Any:
    """The transpose of an array of two dimensions and any dtype."""
    with Call("transpose", queue) as call:
        source = call.input(matrix, "matrix")
        if len(source.shape) != 2:
            raise call.refusal(
                f"it takes two dimensions, but got the shape {source.shape}"
            )
        rows, columns = source.shape
        result = call.output(out, (columns, rows), source.dtype)
        _native.transpose(call.native, source._native, result._native, rows, columns)
    return either(out, result)


def matmul(
    queue: Recorder,
    a: object,
    b: object,
    out: object = None,
    *,
    alpha: float = 1,
    beta: float = 0,
    transpose_a: bool = False,
    transpose_b: bool = False,
) -> Any:
    """`out = alpha * a @ b + beta * out`, of halves, floats or doubles.

    Axes before the last two make a stack of matrices. Both have the same, or one has none.
    """
    with Call("matmul", queue) as call:
        left = call.input(a, "a")
        right = call.input(b, "b", left.dtype)
        misfit = call.refusal(
            f"the shapes {left.shape} and {right.shape} make no product"
        )
        if min(len(left.shape), len(right.shape)) < 2:
            raise misfit
        m, k = left.shape[-2:][:: -1 if transpose_a else 1]
        rows, n = right.shape[-2:][:: -1 if transpose_b else 1]
        stack = left.shape[:-2] or right.shape[:-2]
        if k != rows or right.shape[:-2] not in ((), stack):
            raise misfit
        if beta != 0 and out is None:
            raise call.refusal("beta needs an out")
        options = _native.ProductOptions(
            bool(transpose_a), bool(transpose_b), alpha, beta
        )
        options.batch = math.prod(stack)
        if stack and len(left.shape) == 2:
            options.stride_a = 0
        if stack and len(right.shape) == 2:
            options.stride_b = 0
        result = call.output(out, (*stack, m, n), left.dtype)
        _native.matmul(
            call.native, left._native, right._native, result._native, m, n, k, options
        )
    return either(out, result)
