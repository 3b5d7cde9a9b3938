"""Reads a dataclass or a NamedTuple from a message that has the same fields."""

import array
import dataclasses
import functools
import typing
from collections.abc import Callable
from typing import Any

from rerack_core.body import Box


def record_of(value: Any, kind: Any) -> Any:
    """`kind` is a record's class, a tuple of one type of item, or a plain type.

    A field that the message lacks keeps its default.
    """
    return _reader(kind)(value)


@functools.cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    if kind is Box:
        return lambda value: Box(*map(int, value))
    if kind is array.array:
        return lambda value: array.array("f", value.tobytes())
    if typing.get_origin(kind) is tuple:
        read_item = _reader(typing.get_args(kind)[0])
        return lambda value: tuple(map(read_item, value))
    if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
        record: Any = kind
        fields = [(name, _reader(hint)) for name, hint in typing.get_type_hints(kind).items()]
        return lambda value: record(
            **{name: read(getattr(value, name)) for name, read in fields if hasattr(value, name)}
        )
    return kind
