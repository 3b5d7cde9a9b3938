"""The JSON formats that Rerack writes. Each file states its format's name and version."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rerack_core.documents import NEWER, Document, parse_json
from rerack_core.errors import InputError
from rerack_core.files import FileKind


@dataclass(frozen=True)
class Format:
    """Reads files of this version and of every earlier one."""

    name: str
    version: int
    what: str  # with its article, as in "a policy"
    allow_nan: bool = True

    @property
    def kind(self) -> FileKind:
        """The only files that one of this format may replace."""
        return FileKind.starting(self.what, rb'\s*\{.*"format"\s*:\s*"%b"' % self.name.encode())

    def text(self, **fields: Any) -> str:
        """A file's content."""
        fields = {"format": self.name, "version": self.version, **fields}
        return json.dumps(fields, allow_nan=self.allow_nan) + "\n"

    def parse(self, path: Path, content: bytes, remedy: str) -> Document:
        """Raises InputError."""
        fields = parse_json(path, content, remedy)
        document = Document(path, fields, remedy)
        if not isinstance(fields, dict) or fields.get("format") != self.name:
            document.fail("format", f"not a {self.name} file")
        if document.get("version", int) > self.version:
            raise InputError(f"{path} (version): {NEWER}")
        if fields["version"] < 1:
            document.fail("version", "versions start at 1")
        return document
