"""Goals and answers of users' own skills as JSON, which is how they pass between processes."""

from typing import Any

import msgspec


def to_json(value: object) -> str:
    """NumPy's arrays and numbers become plain ones. Raises TypeError."""
    return msgspec.json.encode(value, enc_hook=_from_numpy).decode()


def from_json(text: str, kind: Any) -> Any:
    """Checked against `kind` and its annotations, unless that is None. Raises ValueError."""
    try:
        return msgspec.json.decode(text, type=kind or Any, strict=False)
    except msgspec.DecodeError as error:
        raise ValueError(f"{getattr(kind, '__name__', 'JSON')}: {error}") from None


def as_received(value: object, kind: Any) -> Any:
    """What another process would get, so that a user's file does the same in one process."""
    return from_json(to_json(value), kind)


def _from_numpy(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"a {type(value).__name__} cannot be sent. Use numbers, text and lists")
    return value.tolist()
