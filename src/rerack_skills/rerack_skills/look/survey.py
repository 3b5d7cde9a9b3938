"""The robot's own version of an observation: discs from its map, beliefs from its camera."""

import math

import numpy as np

from rerack_core.body import Guess, View
from rerack_core.geometry import Array, Pose, lengths
from rerack_core.skill import Inspection
from rerack_skills.look.evidence import Evidence
from rerack_skills.look.sight import (
    LONGEST_REACH_M,
    NAMED,
    SETTLED,
    TARGET_RADIUS_M,
    line_of_sight,
)
from rerack_skills.robot import Robot

CELL_M, POINT_RADIUS_M = 0.1, 0.03  # one of the map's points in each cell becomes a disc
RANGE_ERROR = 0.25  # the share by which a digit's height may miss its block's
LEAST_TRUST = 0.3  # the lidar cannot tell whether what is in the way is tall enough to hide much


class Survey:
    """What the robot has gathered so far on each target."""

    def __init__(self, robot: Robot, targets: Array) -> None:
        self._robot, self._given = robot, targets
        self._evidence = [Evidence() for _ in targets]
        self._camera_height_m = robot.world.mounts.camera_height_m
        self._marks = {prop.appearance.mark for prop in robot.props.values()}
        self._view: View | None = None

    @property
    def confidences(self) -> Array:
        """The probability of each target's likeliest label."""
        return np.array([evidence.confidence for evidence in self._evidence])

    @property
    def is_settled(self) -> bool:
        """Whether looking can end."""
        return all(evidence.confidence >= SETTLED for evidence in self._evidence)

    def answer(self) -> Inspection:
        """Each label that is sure enough to give."""
        labels = (e.label if e.confidence >= NAMED else "" for e in self._evidence)
        return Inspection(tuple(labels), tuple(self.confidences.tolist()))

    def discs(self, frame: Pose) -> Array:
        """As seen from `frame`: the targets, and then whatever else is solid."""
        points = self._robot.world.obstacles()
        points = points[lengths(points - frame.xy) < LONGEST_REACH_M]
        points = points[np.unique(np.floor(points / CELL_M) @ (1, 1e6), return_index=True)[1]]
        radii = np.repeat([TARGET_RADIUS_M, POINT_RADIUS_M], [len(self._given), len(points)])
        return np.c_[frame.to_local(np.vstack([self._targets(), points])), radii]

    def update(self) -> None:
        """Take in the latest frame, unless that has been done."""
        view, camera = self._robot.world.view, self._robot.world.view_camera
        if view is None or view is self._view:
            return
        self._view = view
        if not view.guesses:
            return
        discs = self.discs(camera)
        for guess in view.guesses:
            if (i := self._target_of(guess, view, discs[: len(self._given), :2])) is not None:
                shown, _ = line_of_sight(0.0, 0.0, discs[i, 0], discs[i, 1], discs)
                self._evidence[i].add(guess.chances, camera.xy, max(LEAST_TRUST, shown))

    def _targets(self) -> Array:
        """Where the lidar has measured a block at a target, its place is the better one."""
        targets = self._given.copy()
        for prop, pose in self._robot.world.landmarks.exact_poses():
            offsets_m = lengths(self._given - pose.xy)
            if prop.is_destination and offsets_m.min() < prop.width_m:
                targets[offsets_m.argmin()] = pose.xy
        return targets

    def _target_of(self, guess: Guess, view: View, targets: Array) -> int | None:
        """The nearest target that the box's middle points at. They are in the camera's frame."""
        box, lens = guess.box, view.intrinsics
        half_m = self._robot.props.largest_destination.width_m / 2
        slope = (lens.centre_x - box.x - box.width / 2) / lens.focal
        along_m, aside_m = Pose(yaw=math.atan(slope)).to_local(targets).T
        fits = (along_m > 0) & (abs(aside_m) < 1.1 * half_m)
        if max(guess.chances, key=guess.chances.__getitem__) in self._marks:
            # A digit is half way up its block, which tells it from one that stands in front.
            rise = (lens.centre_y - box.y - box.height / 2) / lens.focal / math.hypot(1, slope)
            height_m = rise * (along_m - half_m)
            fits &= abs(height_m / (half_m - self._camera_height_m) - 1) < RANGE_ERROR
        return int(np.where(fits, along_m, np.inf).argmin()) if fits.any() else None
