"""Writes a recording as the mission runs, a chunk at a time."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mcap.writer import Writer

from rerack_core.errors import InputError
from rerack_core.files import FileKind, check_writable
from rerack_core.mission import Event, Progress
from rerack_viewer.recording import FORMAT, FORMAT_VERSION
from rerack_viewer.recording.messages import messages_of
from rerack_viewer.recording.types import TOPICS, encode, typestore

CHUNK_S = 1.0  # the most robot time that a crash loses
RECORDING = FileKind.starting("an MCAP recording", rb"\x89MCAP")


class Recorder:
    """A context manager, and a Sink. A full disk ends the recording, and never the mission.

    A run that fails before its mission starts leaves no file, and replaces none.
    """

    def __init__(self, path: Path, *, overwrite: bool = False) -> None:
        if path.suffix.lower() != ".mcap":
            raise InputError(f"{path}: a recording is MCAP. End its name in .mcap.")
        self.path = path
        self.problem = ""  # why the recording is not whole
        self._channels: dict[str, int] = {}
        self._flushed_s = -math.inf
        self._is_kept = False
        # Without leave to overwrite, any file is in the way, and the next step says so.
        is_replacing = overwrite and path.exists()
        self._target = (
            check_writable(path, RECORDING) if is_replacing else Path(os.path.realpath(path))
        )
        draft_name = f".{path.name}.{os.getpid()}" if is_replacing else self._target.name
        self._draft = self._target.with_name(draft_name)
        try:
            if path.exists() and not path.is_file():
                raise InputError(f"{path}: not a regular file. Name a file to write.")
            self._file = self._draft.open("xb")
        except FileExistsError:
            raise InputError(
                f"{path}: exists already. Name a new file, or ask to overwrite this one "
                "(--overwrite, or overwrite:=true)."
            ) from None
        except OSError as error:
            raise InputError(
                f"{path}: {error.strerror}. Name a place that can be written."
            ) from error
        self._writer = Writer(self._file)
        with self._writing():
            self._writer.start(profile="ros2", library="rerack")
            self._writer.add_metadata(FORMAT, {"version": str(FORMAT_VERSION)})

    def __enter__(self) -> "Recorder":
        return self

    def __exit__(self, error_type: type | None, *_: object) -> None:
        if error_type and not self._is_kept:
            self._abandon()
            self._draft.unlink(missing_ok=True)
        else:
            self.close()

    def add(self, time_s: float, event: Event) -> None:
        if self._file.closed:
            return
        time_ns = round(time_s * 1e6) * 1000  # a float holds the time of day to a microsecond
        phase = event.phase if isinstance(event, Progress) else ""
        with self._writing():
            for topic, source in messages_of(event, time_ns):
                channel = self._channels.get(topic) or self._open_channel(topic)
                self._writer.add_message(channel, time_ns, encode(topic, source), time_ns)
            if time_s - self._flushed_s >= CHUNK_S or phase == "over":
                self._flushed_s = time_s
                self._writer.flush()
            if phase == "running":
                self._keep()

    def warn(self, notice: str) -> None:
        """Notices are for those who watch."""

    def close(self) -> None:
        if not self._file.closed:
            with self._writing():
                self._writer.finish()
                self._file.flush()
                os.fsync(self._file.fileno())
                self._file.close()
                self._keep()

    def _open_channel(self, topic: str) -> int:
        name = TOPICS[topic]
        definition, _ = typestore().generate_msgdef(name, ros_version=2)
        schema = self._writer.register_schema(name, "ros2msg", definition.encode())
        metadata = {"offered_qos_profiles": ""}
        self._channels[topic] = self._writer.register_channel(topic, "cdr", schema, metadata)
        return self._channels[topic]

    def _keep(self) -> None:
        if not self._is_kept:
            self._draft.replace(self._target)
            self._is_kept = True

    def _abandon(self) -> None:
        with suppress(OSError):  # closing tries the failed write again
            self._file.close()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # whatever it is, it must not reach the robot's loop
            cause = getattr(error, "strerror", None) or repr(error)
            self.problem = f"{self.path}: {cause}. The recording ends early."
            print(self.problem, file=sys.stderr)
            self._abandon()
            if not self._is_kept and self._draft != self._target:
                self._draft.unlink(missing_ok=True)
