"""Writes pictures to a video file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import av

from rerack_core.body import Image
from rerack_core.errors import InputError
from rerack_core.files import FileKind, replacing

SUFFIXES = (".mp4", ".mkv", ".mov")
VIDEO = FileKind.starting("a video", rb"....ftyp|\x1a\x45\xdf\xa3")


@contextmanager
def writing_video(path: Path, rate_hz: int) -> Iterator[Callable[[Image], None]]:
    """Yield a callback for each RGB picture. The file appears, whole, when the block ends."""
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: not a kind of video that Rerack writes. End the name in .mp4.")
    with replacing(path, VIDEO) as scratch, av.open(str(scratch), "w") as file:
        stream = file.add_stream("h264", rate=rate_hz, options={"preset": "veryfast"})
        stream.pix_fmt = "yuv420p"

        def add(picture: Image) -> None:
            if not stream.codec_context.is_open:
                # H.264 needs even sides.
                stream.height, stream.width = (side + side % 2 for side in picture.shape[:2])
            file.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))

        yield add
        file.mux(stream.encode())
