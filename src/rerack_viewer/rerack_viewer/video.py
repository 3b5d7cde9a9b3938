"""Films a mission: the scene, the robot's camera with its detections, and the tree's leaves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np

from rerack_core.body import Image, View
from rerack_core.mission import Progress
from rerack_core.robot_model import robot_model
from rerack_core.video_file import writing_video
from rerack_skills.vision import annotate

SPEED_UP = 4
HEIGHT, SCENE_WIDTH, PANEL_WIDTH = 480, 640, 320
_INKS = {"RUNNING": (255, 210, 60), "SUCCESS": (110, 210, 120), "FAILURE": (240, 110, 100)}


@contextmanager
def filming(path: Path) -> Iterator[Callable[[Image, View, Progress], None]]:
    """Yield a callback for each camera frame. The file appears, whole, when the block ends."""
    with writing_video(path, round(robot_model().camera.rate_hz * SPEED_UP)) as add:
        yield lambda scene, view, progress: add(compose(scene, view, progress))


def compose(scene: Image, view: View, progress: Progress) -> Image:
    """One picture of the video: the scene, the camera and the tree's leaves."""
    picture = np.full((HEIGHT, SCENE_WIDTH + PANEL_WIDTH, 3), 30, dtype=np.uint8)
    picture[:, :SCENE_WIDTH] = cv2.resize(scene, (SCENE_WIDTH, HEIGHT))
    picture[: HEIGHT // 2, SCENE_WIDTH:] = cv2.resize(
        annotate(view.image, view.detections),
        (PANEL_WIDTH, HEIGHT // 2),
        interpolation=cv2.INTER_AREA,
    )
    _write(picture, f"{progress.robot_time_s:.0f} s, shown at {SPEED_UP}x", 12, 24, (20, 20, 20))
    leaves = progress.leaves
    spacing = HEIGHT // 2 // (len(leaves) + 1)
    for index, row in enumerate(leaves, start=1):
        has_news = row.feedback and row.status != "INVALID"
        text = f"{row.name}: {row.feedback}" if has_news else row.name
        ink = _INKS.get(row.status, (130, 130, 130))
        _write(picture, text, SCENE_WIDTH + 8, HEIGHT // 2 + index * spacing + 4, ink)
    return picture


def _write(picture: Image, text: str, x: int, y: int, ink: tuple[int, int, int]) -> None:
    cv2.putText(picture, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.42, ink, 1, cv2.LINE_AA)
