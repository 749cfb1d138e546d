"""How numba compiles the operations in `vectors.py`."""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types

from ensembles._numba.vectors import add_pair, copy_row, exp, exp_by_series

_extending: Any = extending


def _copy_each(source: Any, target: Any) -> None:
    for i in range(len(target)):
        target[i] = source[i]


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
_INLINE = {"strict": False, "jit_options": {"forceinline": True}}
_extending.overload(exp, **_INLINE)(lambda x: exp_by_series)
_extending.overload(copy_row, **_INLINE)(lambda source, target: _copy_each)
