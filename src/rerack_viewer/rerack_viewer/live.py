"""Sets up the page and the recording of a live mission."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from rerack_core.errors import MissingPartError
from rerack_viewer.address import Address
from rerack_viewer.history import History
from rerack_viewer.session import Session

if TYPE_CHECKING:
    from rerack_viewer.recording.writer import Recorder
    from rerack_viewer.server import Server

GRAPH = "ROS 2 graph"  # a title


@dataclass
class Live:
    """A session, with any server and recorder that follow it."""

    session: Session = field(default_factory=Session)
    server: "Server | None" = None
    recorder: "Recorder | None" = None


@contextmanager
def watching(
    title: str, address: Address | None, recording: Path | None = None, *, overwrite: bool = False
) -> Iterator[Live]:
    """Each of the two needs its own libraries only if it is asked for."""
    live = Live()
    with ExitStack() as stack:
        if recording:
            with needing_recordings():
                from rerack_viewer.recording.writer import Recorder
            live.recorder = stack.enter_context(Recorder(recording, overwrite=overwrite))
        if address:
            from rerack_viewer.server import Server

            live.server = stack.enter_context(
                Server(address, History(), live.session.orders, title)
            )
        live.session.sinks = [sink for sink in (live.server, live.recorder) if sink]
        yield live


@contextmanager
def needing_recordings() -> Iterator[None]:
    """For the import of the recorder or the reader, whose libraries a bare colcon build lacks."""
    try:
        yield
    except ModuleNotFoundError as error:
        remedy = "Run 'pip install mcap rosbags' or, on Humble, scripts/install-humble."
        raise MissingPartError(f"{error.name} is not installed. {remedy}") from error
