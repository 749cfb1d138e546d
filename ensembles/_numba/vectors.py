"""Two operations that numba would not do on several numbers at once. Each is plain in Python."""

import math
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types

from ensembles.arrays import Floats

_extending: Any = extending

_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
"""They add up to ln 2, and the first has few enough bits to be multiplied exactly."""
_ROUNDER = 1.5 * 2.0**52
"""Adding this rounds to a whole number, and leaves that in the low bits."""
_SERIES = tuple(1 / math.factorial(k) for k in range(13, -1, -1))


def exp(x: Any) -> Any:
    """eˣ for |x| ≤ 700."""
    return np.exp(x)


def _exp_by_series(x: Any) -> Any:
    """eˣ = 2ᵏeʳ with |r| ≤ ½ ln 2, where Taylor's series is exact to rounding after 14 terms."""
    shifted = np.float64(x * (1 / math.log(2)) + _ROUNDER)
    k = shifted - _ROUNDER
    r, total = x - k * _LN2_HIGH - k * _LN2_LOW, 0.0
    for term in _SERIES:
        total = total * r + term
    return total * np.int64((shifted.view(np.int64) + 1023) << 52).view(np.float64)


_extending.overload(exp, strict=False, jit_options={"forceinline": True, "fastmath": {"contract"}})(
    lambda x: _exp_by_series
)


def add_pair(pairs: Floats, k: int, first: float, second: float) -> None:
    """Add to the k-th pair of a contiguous array. Compiled, both sums take one instruction."""
    pairs[2 * int(k) : 2 * int(k) + 2] += first, second


def _type_add_pair(_: Any) -> Any:
    return lambda pairs, k, first, second: types.none


def _compile_add_pair(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    pairs, k, *terms = arguments
    pair = ir.VectorType(ir.DoubleType(), 2)
    data = context.make_array(signature.args[0])(context, builder, pairs).data
    place = builder.gep(builder.bitcast(data, pair.as_pointer()), [builder.zext(k, ir.IntType(64))])
    both = ir.Constant(pair, ir.Undefined)
    for lane, term in enumerate(terms):
        both = builder.insert_element(both, term, ir.IntType(32)(lane))
    builder.store(builder.fadd(builder.load(place, align=8), both), place, align=8)
    return context.get_dummy_value()


_extending.type_callable(add_pair)(_type_add_pair)
_extending.lower_builtin(add_pair, types.Array, types.uint8, *[types.float64] * 2)(
    _compile_add_pair
)
