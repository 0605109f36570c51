"""The kernel library: reductions, scans, sorting, selection, random numbers, FFTs and matrices.

Each function takes a Queue, or a Graph to add its steps to, and arrays as `Queue.launch` does.
It returns `out`, or a new Buffer if that is left out. One whose result is a number waits for it,
unless it is given an `out` of one element. With no `axis`, an array is taken as one row.

Expressions are OpenCL C. Their variables are the keywords: an array stands for its element at each
index, and `i` is that index. A structured dtype has its fields, as in "x.mass > 2".
"""

from .folds import (
    Operation,
    argmax,
    argmin,
    count_if,
    dot,
    exclusive_scan,
    histogram,
    inclusive_scan,
    reduce,
    reduce_by_key,
    reduce_segments,
    transform,
    transform_reduce,
)
from .fourier import fft, ifft, irfft, rfft
from .matrices import matmul, transpose
from .random import Philox
from .selection import copy_if, gather, partition, scatter, stable_partition, unique
from .sorting import argsort, lower_bound, sort, sort_by, sort_by_key, upper_bound
from .tuner import Candidate, Trial, Tuned, combinations, tune

__all__ = [
    "Candidate",
    "Operation",
    "Philox",
    "Trial",
    "Tuned",
    "argmax",
    "argmin",
    "argsort",
    "combinations",
    "copy_if",
    "count_if",
    "dot",
    "exclusive_scan",
    "fft",
    "gather",
    "histogram",
    "ifft",
    "inclusive_scan",
    "irfft",
    "lower_bound",
    "matmul",
    "partition",
    "reduce",
    "reduce_by_key",
    "reduce_segments",
    "rfft",
    "scatter",
    "sort",
    "sort_by",
    "sort_by_key",
    "stable_partition",
    "transform",
    "transform_reduce",
    "transpose",
    "tune",
    "unique",
    "upper_bound",
]
