"""Takes one picture with a running robot's camera."""

import time

from rerack_core.body import Image
from rerack_core.errors import InputError
from rerack_ros.feed import Feed
from rerack_ros.hardware.visit import visiting
from rerack_ros.messages.frames import frame_source


def take_picture(*, compressed: bool, namespace: str = "", wait_s: float = 10.0) -> Image:
    """Raises InputError."""
    with visiting("snapshot", namespace) as (node, spin):
        frames = Feed(node, *frame_source(compressed))
        deadline_s = time.monotonic() + wait_s
        while frames.latest is None:
            if time.monotonic() > deadline_s:
                raise InputError(
                    f"no frame on {frames.topic} in {wait_s:g} s. Run 'rerack doctor'."
                )
            frames.match_publishers()
            spin()
        return frames.latest
