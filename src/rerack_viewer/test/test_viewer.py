import io
from dataclasses import replace

import av
import numpy as np
import pytest
from rich.console import Console

from rerack_core.body import Intrinsics, View
from rerack_core.errors import InputError
from rerack_core.mission import Progress, TreeRow
from rerack_viewer.terminal import live_tree
from rerack_viewer.video import filming

ROWS = (
    TreeRow(0, "Mission", "RUNNING", ""),
    TreeRow(1, "Fetch", "RUNNING", ""),
    TreeRow(2, "Pick", "RUNNING", "[bold]reaching[/oops]"),
    TreeRow(1, "Place", "INVALID", ""),
)
PROGRESS = Progress(1.5, ROWS, 0, "")


def shown(ticks, is_terminal):
    console = Console(file=io.StringIO(), force_terminal=is_terminal, color_system=None, width=80)
    with live_tree(console) as on_progress:
        for progress in ticks:
            on_progress(progress)
    return console.file.getvalue()


def test_a_terminal_gets_the_nested_tree_with_feedback_as_plain_text():
    text = shown([PROGRESS], is_terminal=True)
    assert "    │   └── > Pick  [bold]reaching[/oops]" in text
    assert "    └── - Place" in text


def test_a_tree_taller_than_the_terminal_folds_its_idle_branches():
    tall = replace(PROGRESS, rows=(*ROWS, *[TreeRow(2, "Lower", "INVALID", "")] * 99))
    text = shown([tall], is_terminal=True)
    assert ("Place" in text, "Lower" in text) == (True, False)


def test_a_log_gets_each_piece_of_news_once():
    ticks = [PROGRESS, replace(PROGRESS, robot_time_s=2.0)]
    assert shown(ticks, is_terminal=False) == "   1.5 s  Pick: [bold]reaching[/oops]\n"


def test_a_video_holds_the_scene_and_the_camera_for_each_frame(tmp_path):
    red, blue = (np.full((480, 640, 3), rgb, np.uint8) for rgb in ((200, 0, 0), (0, 0, 200)))
    with filming(tmp_path / "run.mp4") as add:
        for _ in range(7):
            add(red, View(0.0, blue, Intrinsics(640, 480, 530, 320, 240), []), PROGRESS)
    with av.open(str(tmp_path / "run.mp4")) as file:
        frames = [frame.to_ndarray(format="rgb24") for frame in file.decode(video=0)]
    assert len(frames) == 7
    assert frames[-1][200, [300, 800]] == pytest.approx(np.array([[200, 0, 0], [0, 0, 200]]), abs=8)


def test_a_name_that_is_no_video_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"\.mp4"), filming(tmp_path / "course.yaml"):
        pass
