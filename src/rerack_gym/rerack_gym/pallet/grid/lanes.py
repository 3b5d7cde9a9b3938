"""A Numba type of 32 bytes that are worked on together, for loops too tangled to vectorise alone.

Arithmetic wraps round, a comparison gives 1 or 0 in each lane, and a whole number stands for 32
copies of itself. LLVM picks the instructions, so it runs on any processor. The functions work only
inside compiled code.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.extending import models, overload, register_model

LANES = 32
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic
_VECTOR = ir.VectorType(ir.IntType(8), LANES)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_LANES = _LanesType()


def _vector(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    byte = builder.trunc(value, _VECTOR.element)
    first = builder.insert_element(_VECTOR(None), byte, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    index = context.cast(builder, values[1], signature.args[1], types.intp)
    offset = builder.mul(index, index.type(1 if signature.args[0].ndim == 1 else LANES))
    return builder.bitcast(builder.gep(array.data, [offset]), _VECTOR.as_pointer())


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """A row of a 2D array of bytes, or the bytes from an index on in a flat one."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=1)

    return _LANES(array, index), build


@intrinsic
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature, values)
        builder.store(_vector(builder, values[2]), address, align=1)

    return types.void(array, index, value), build


@intrinsic
def fill(_: Any, value: Any) -> Any:
    return _LANES(value), lambda _, builder, __, values: _vector(builder, values[0])


@intrinsic
def bits(_: Any, value: Any) -> Any:
    """A whole number with a bit set for each lane that is not 0."""

    def build(_: Any, builder: Any, __: Any, values: Any) -> Any:
        flags = builder.icmp_unsigned("!=", values[0], _VECTOR(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(value), build


def _binary(operation: Callable[[Any, Any, Any], Any]) -> Any:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def build(_: Any, builder: Any, __: Any, values: Any) -> Any:
            return operation(builder, *(_vector(builder, value) for value in values))

        return _LANES(left, right), build

    return apply


def _comparison(sign: str) -> Any:
    return _binary(lambda b, x, y: b.zext(b.icmp_unsigned(sign, x, y), _VECTOR))


def _overload(symbols: tuple[Any, ...], apply: Any) -> None:
    def choose(left, right):  # type: ignore[no-untyped-def] # Numba wants the lambda's signature
        return (lambda left, right: apply(left, right)) if _LANES in (left, right) else None

    for symbol in symbols:
        overload(symbol)(choose)


lower = _binary(lambda b, x, y: b.select(b.icmp_unsigned("<", x, y), x, y))
higher = _binary(lambda b, x, y: b.select(b.icmp_unsigned(">", x, y), x, y))
capped_sum = _binary(
    lambda b, x, y: b.select(b.icmp_unsigned("<", b.add(x, y), x), _VECTOR(255), b.add(x, y))
)

_overload((operator.add, operator.iadd), _binary(ir.IRBuilder.add))
_overload((operator.sub,), _binary(ir.IRBuilder.sub))
_overload((operator.mul,), _binary(ir.IRBuilder.mul))
_overload((operator.and_,), _binary(ir.IRBuilder.and_))
_overload((operator.or_, operator.ior), _binary(ir.IRBuilder.or_))
_overload((operator.eq,), _comparison("=="))
_overload((operator.ne,), _comparison("!="))
_overload((operator.lt,), _comparison("<"))
_overload((operator.gt,), _comparison(">"))
