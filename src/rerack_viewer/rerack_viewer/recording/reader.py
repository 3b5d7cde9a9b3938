"""Opens a recording. Camera frames and scans stay in the file until they are shown."""

import functools
import math
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import zstandard
from mcap.records import Channel, Chunk, McapRecord, Message, Metadata
from mcap.stream_reader import StreamReader, breakup_chunk

from rerack_core.errors import InputError
from rerack_core.evidence import QValues, Snapshot, Surroundings
from rerack_core.geometry import Pose
from rerack_core.mission import Event, Progress
from rerack_core.records import record_of
from rerack_viewer import recording
from rerack_viewer.history import History
from rerack_viewer.recording import version_1
from rerack_viewer.recording.messages import snapshot_of, verdict_of
from rerack_viewer.recording.types import decode

MAGIC = b"\x89MCAP0\r\n"
LARGEST_CHUNK_BYTES = 64_000_000
SMALL_CHUNK_BYTES, MOST_COMPRESSION = 2_000_000, 200  # the writer ends a chunk at 1 MB
MOST_ROWS = 500
REMEDY = "Give a file that 'rerack run --record' wrote."

Load = Callable[[], bytes]


class Recording:
    """A context manager. Raises InputError. `notice` says if the file ends before it should.

    It is read from the start and not by its index, which a file that was cut short lacks.
    """

    def __init__(self, path: Path) -> None:
        self.history, self.notice = History(limit=math.inf), ""
        self._path, self._version = path, ""
        self._topics: dict[int, str] = {}
        self._latest: dict[str, Load] = {}
        self._chunk = functools.lru_cache(maxsize=8)(self._read_chunk)
        try:
            if path.exists() and not path.is_file():
                raise InputError(f"{path}: not a regular file. {REMEDY}")
            self._file = path.open("rb")
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}. Check the path.") from error
        try:
            self._read()
        except BaseException:
            self._file.close()
            raise

    def __enter__(self) -> "Recording":
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def _read(self) -> None:
        if self._file.read(len(MAGIC)) != MAGIC:
            raise InputError(f"{self._path}: not a recording, as it is no MCAP file. {REMEDY}")
        try:
            for message, load in self._messages():
                self._take(self._topics[message.channel_id], message, load)
        except InputError:
            raise
        except Exception:  # whatever a cut or a damaged byte makes the libraries raise
            self.notice = "This recording was cut short or damaged. It shows up to that point."
        if self.history.at(Progress, math.inf) is None:
            problem = "it was cut short or damaged before any" if self.notice else "it holds no"
            raise InputError(f"{self._path}: {problem} part of a mission. {REMEDY}")

    def _messages(self) -> Iterator[tuple[Message, Load]]:
        offset = self._file.tell()
        for record in self._records():
            if isinstance(record, Metadata) and record.name == recording.FORMAT:
                self._version = record.metadata.get("version", "")
            is_chunk = isinstance(record, Chunk)
            for number, part in enumerate(self._parts(record)):
                if isinstance(part, Channel):
                    self._check_version()
                    self._topics[part.id] = part.topic
                elif isinstance(part, Message):
                    chunked = functools.partial(self._load, offset, number)
                    yield part, chunked if is_chunk else functools.partial(bytes, part.data)
            offset = self._file.tell()

    def _records(self) -> Iterator[McapRecord]:
        """From where the file stands."""
        return StreamReader(
            self._file, skip_magic=True, emit_chunks=True, record_size_limit=LARGEST_CHUNK_BYTES
        ).records

    def _parts(self, record: McapRecord) -> list[Any]:
        if not isinstance(record, Chunk):
            return [record]
        self._check_version()
        if record.compression not in ("", "zstd"):
            raise ValueError("the chunk's true size cannot be told beforehand")
        # Zstandard trusts its own header over the chunk's.
        claimed = zstandard.frame_content_size(record.data) if record.compression else 0
        plausible = SMALL_CHUNK_BYTES + MOST_COMPRESSION * len(record.data)
        if max(record.uncompressed_size, claimed) > min(plausible, LARGEST_CHUNK_BYTES):
            raise ValueError("the chunk is too large")
        return breakup_chunk(record, validate_crc=True)

    def _read_chunk(self, offset: int) -> list[Any]:
        self._file.seek(offset, os.SEEK_SET)
        return self._parts(next(self._records()))

    def _load(self, offset: int, number: int) -> bytes:
        return self._chunk(offset)[number].data

    def _check_version(self) -> None:
        if not self._version:
            raise InputError(f"{self._path}: an MCAP file, but not one of Rerack's. {REMEDY}")
        if self._version not in SURROUNDINGS_READERS:
            raise InputError(
                f"{self._path}: written by a newer Rerack, in format {self._version:.20}. Upgrade "
                "Rerack to read it."
            )

    def _take(self, topic: str, message: Message, load: Load) -> None:
        history, time_s = self.history, message.log_time / 10**9
        self._latest[topic] = load
        if topic == recording.TREE:
            progress = record_of(decode(topic, message.data), Progress)
            if not 0 < len(progress.rows) <= MOST_ROWS:
                raise InputError(f"{self._path}: a tree must have 1 to {MOST_ROWS} rows. {REMEDY}")
            history.add(time_s, progress)
        elif topic == recording.Q_VALUES:
            history.add(time_s, record_of(decode(topic, message.data), QValues))
        elif topic == recording.VERDICT:
            history.add(time_s, verdict_of(decode(topic, message.data)))
        elif topic == recording.POSE:
            position = decode(topic, message.data).pose.position
            history.extend_trail(time_s, Pose(position.x, position.y))
        elif topic == recording.SURROUNDINGS:
            history.refer(
                Surroundings, time_s, functools.partial(_surroundings, self._version, load)
            )
        elif topic == recording.IMAGE:  # the last of a frame's three
            others = (
                self._latest.get(recording.CAMERA_INFO),
                self._latest.get(recording.DETECTIONS),
            )
            history.refer(Snapshot, time_s, functools.partial(_snapshot, time_s, load, *others))


def _surroundings(version: str, load: Load) -> Event:
    return SURROUNDINGS_READERS[version](load())


def _surroundings_of(data: bytes) -> Surroundings:
    return record_of(decode(recording.SURROUNDINGS, data), Surroundings)


# By format version. No other message has changed.
SURROUNDINGS_READERS = {"1": version_1.surroundings_of, "2": _surroundings_of}


def _snapshot(time_s: float, *loads: Any) -> Event:
    topics = recording.IMAGE, recording.CAMERA_INFO, recording.DETECTIONS
    parts = (decode(topic, load()) for topic, load in zip(topics, loads, strict=True))
    return snapshot_of(time_s, *parts)
