"""Reads the JSON files that Rerack writes, so that every complaint names a place and a remedy."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from rerack_core.errors import InputError
from rerack_core.props import COLORS, LABELS
from rerack_core.task import Task

LIMIT_CONTAINERS = 2_000_000


@dataclass(frozen=True)
class Document:
    file: Path
    remedy: str
    fields: dict[str, Any]

    def fail(self, place: str, problem: str) -> NoReturn:
        raise InputError(f"{self.file} ({place}): {problem}. {self.remedy}")

    def get(self, key: str, kind: type) -> Any:
        if key not in self.fields:
            self.fail(key, "is missing")
        if type(self.fields[key]) is not kind:
            self.fail(key, f"expected {kind.__name__}, found {self.fields[key]!r:.40}")
        return self.fields[key]

    def task(self) -> Task:
        return Task(self._some_of("colors", list(COLORS)), self._some_of("labels", list(LABELS)))

    def _some_of(self, key: str, known: list[Any]) -> tuple[Any, ...]:
        # Their order numbers the states and actions, so it cannot be mended by sorting.
        given = self.get(key, list)
        chosen = [item for item in known if item in given]
        if not given or given != chosen:
            self.fail(key, f"expected some of {', '.join(map(str, known))}, in that order")
        if len(chosen) < len(self.fields["colors"]):
            self.fail(key, "fewer blocks than dumbbells")
        return tuple(chosen)


def parse_json(path: Path, content: bytes, remedy: str) -> Any:
    """Raises InputError, also for a key that is given twice."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in pairs:
            if key in fields:
                raise InputError(f"{path}: the key {key!r:.40} is given twice. {remedy}")
            fields[key] = value
        return fields

    # Each takes twenty times its bytes in memory.
    if content.count(b"[") + content.count(b"{") > LIMIT_CONTAINERS:
        raise InputError(f"{path}: past the limit of {LIMIT_CONTAINERS:,} lists and objects.")
    try:
        return json.loads(content, object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}). "
            + remedy
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not readable as JSON. {remedy}") from error


def read_document(path: Path, content: bytes, name: str, version: int, remedy: str) -> Document:
    """Parse a file of the format `name`, in `version` or an earlier one. Raises InputError."""
    fields = parse_json(path, content, remedy)
    document = Document(path, remedy, fields)
    if not isinstance(fields, dict) or fields.get("format") != name:
        document.fail("format", f"not a {name} file")
    if document.get("version", int) > version:
        raise InputError(f"{path} (version): written by a newer Rerack. Upgrade Rerack to read it.")
    if fields["version"] < 1:
        document.fail("version", "versions start at 1")
    return document
