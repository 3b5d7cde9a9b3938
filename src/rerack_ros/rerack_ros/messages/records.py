"""Converts between messages and the dataclasses or NamedTuples that have the same fields."""

import dataclasses
import re
import typing
from typing import Any

from rerack_interfaces import msg

_PLAIN = {"string": str, "boolean": bool, "double": float, "float": float}


def message_of(record: Any, message_type: Any) -> Any:
    fields = message_type.get_fields_and_field_types()
    return message_type(
        **{name: _field_of(getattr(record, name), kind) for name, kind in fields.items()}
    )


def record_of(value: Any, kind: Any) -> Any:
    """`kind` is a record's class, a tuple of one type of item, or a plain type."""
    if typing.get_origin(kind) is tuple:
        return tuple(record_of(item, typing.get_args(kind)[0]) for item in value)
    if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
        hints = typing.get_type_hints(kind)
        names = value.get_fields_and_field_types()
        record: Any = kind
        return record(**{name: record_of(getattr(value, name), hints[name]) for name in names})
    return kind(value)


def _field_of(value: Any, kind: str) -> Any:
    if items := re.fullmatch(r"sequence<([^,]+).*>|(.+)\[\d+\]", kind):
        return [_field_of(item, items[1] or items[2]) for item in value]
    if "/" in kind:
        return message_of(value, getattr(msg, kind.partition("/")[2]))
    return _PLAIN.get(kind.partition("<")[0], int)(value)
