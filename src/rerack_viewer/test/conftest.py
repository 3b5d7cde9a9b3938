import array
from dataclasses import replace

import cv2
import numpy as np
import pytest

from rerack_core.body import Box, Detection
from rerack_core.evidence import QValues, Snapshot, Surroundings
from rerack_core.geometry import Pose
from rerack_core.mission import Decision, DumbbellVerdict, Progress, TreeRow, Verdict
from rerack_core.props import PropSizes
from rerack_core.skill import Belief, Landmark
from rerack_core.task import Move

START_S = 1_800_000_000.0
RED_TO_2 = Move("red", 2)


def tree(root, pick, place, **fields):
    """Each of the three is a status, with any feedback after a colon."""
    shape = (
        (0, "Mission", root, "sequence"),
        (1, "Fetch", pick.partition(":")[0], "decorator"),
        (2, "Pick", pick, "skill"),
        (1, "Place", place, "skill"),
    )
    rows = (
        TreeRow(depth, name, *said.partition(":")[::2], kind) for depth, name, said, kind in shape
    )
    return replace(Progress(0.0, tuple(rows), 0, "", decision=Decision(0, RED_TO_2)), **fields)


def sights(time_s):
    """The robot drives along x, and the picture brightens."""
    jpeg = cv2.imencode(".jpg", np.full((48, 64, 3), round(20 * time_s), np.uint8))[1].tobytes()
    found = (Detection("2" if time_s > 6 else "red", 0.75, Box(40, 30, 11, 13)),)
    yield Snapshot(START_S + time_s, jpeg, 64, 48, 53.0, 31.5, 23.5, found)
    robot = Pose(time_s / 4, 0.0, 0.5)
    props = PropSizes(cube_m=0.1).catalogue()  # as in the stored recording
    landmarks = (
        Landmark.of(props["red"], Pose(1, 0.5), 0.9, 0.01),
        Landmark.of(props["2"], Pose(3, 1, 3), 0.8, 0.02),
    )
    ranges = array.array("f", [1.0, 0.0, float("inf"), 2.5])
    route, joints = (Pose(0, 0), Pose(2, 1)), (0.0, 0.1, 0.2, 0.3, 0.01)
    scan = (0.0, 1.5, 0.125, 3.5, ranges)
    yield Surroundings(
        START_S + time_s,
        Belief(robot, landmarks),
        route,
        robot,
        joints,
        robot,
        *scan,
        0.0,
    )


@pytest.fixture(scope="session")
def make_tree():
    return tree


@pytest.fixture(scope="session")
def story():
    """Times and events: two episodes of learning, then a mission whose first pick fails."""
    table = QValues(("red",), (1, 2), (0,), (1,), (100.0,))
    done = tree("SUCCESS", "SUCCESS:holds red", "SUCCESS:stands", phase="over", robot_time_s=8.0)
    events = [
        (0, tree("INVALID", "INVALID", "INVALID", phase="unstarted", decision=Decision())),
        (0, replace(table, values=(40.0,), moves_tried=1, episode=(Move("red", 1),))),
        (1, replace(table, moves_tried=2, episode=(RED_TO_2,), reward=100.0)),
        (2, table),
        (2, tree("RUNNING", "RUNNING:reaching", "INVALID")),
        (4, tree("RUNNING", "FAILURE:closed on nothing (GRASP_MISSED)", "INVALID")),
        (4.25, tree("RUNNING", "RUNNING:reaching again", "INVALID", recoveries=1)),
        (7, tree("RUNNING", "SUCCESS:holds red", "RUNNING:lowering", recoveries=1)),
        (10, replace(done, recoveries=1)),
        (10, Verdict(True, "all placed", 0, {"red": DumbbellVerdict(2.3, 1.1, True, True)})),
        *((n / 2, event) for n in range(4, 20) for event in sights(n / 2)),
    ]
    return [(START_S + time_s, event) for time_s, event in sorted(events, key=lambda e: e[0])]


@pytest.fixture
def recorded(story, tmp_path):
    from rerack_viewer.recording.writer import Recorder

    with Recorder(tmp_path / "story.mcap") as recorder:
        for time_s, event in story:
            recorder.add(time_s, event)
    return recorder.path
