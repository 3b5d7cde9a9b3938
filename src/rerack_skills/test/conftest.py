"""A robot on paper: ideal sensors among boxes and posts, with no simulator."""

import math
from dataclasses import dataclass, field

import numpy as np
import pytest

from rerack_core.body import Intrinsics, JointStates, Odometry, Readings, Scan, View
from rerack_core.geometry import Pose, lengths
from rerack_core.robot_model import ARM_JOINTS
from rerack_skills.host import SkillHost

PERIOD_S = 0.04
STEPS = np.arange(0, 3.5, 0.004)


@dataclass
class PaperRobot:
    host: SkillHost = field(default_factory=SkillHost)
    boxes: list = field(default_factory=list)
    posts: list = field(default_factory=list)
    detections: list = field(default_factory=list)
    beams: int = 360
    pose: Pose = field(default_factory=Pose)
    odometry: Pose = field(default_factory=Pose)
    time_s: float = 0.0
    arm: tuple = (0.0, 0.0, 0.0, 0.0)
    finger_m: float = 0.019
    finger_stop_m: float = -0.01  # where closing ends
    ranges: list | None = None  # in place of the true ones

    def scan(self):
        angles = np.linspace(0, math.tau, self.beams, endpoint=False)
        if self.ranges is not None:
            return Scan(self.time_s, angles[: len(self.ranges)], np.array(self.ranges), 0.12, 3.5)
        ranges = np.full(self.beams, np.inf)
        if self.boxes or self.posts:
            rays = np.c_[np.cos(angles), np.sin(angles)][:, None] * STEPS[:, None]
            points = self.pose.compose(Pose(-0.024)).to_parent(rays)
            inside = [box.distance(points) < 0 for box in self.boxes]
            inside = np.any(inside + [lengths(points - post) < 0.0254 for post in self.posts], 0)
            ranges = np.where(inside.any(axis=1), STEPS[inside.argmax(axis=1)], np.inf)
        return Scan(self.time_s, angles, ranges, 0.12, 3.5)

    def readings(self):
        joints = {
            **dict(zip(ARM_JOINTS, self.arm, strict=True)),
            "gripper_left_joint": self.finger_m,
        }
        view = View(self.time_s, None, Intrinsics(640, 480, 530.5, 320, 240), self.detections)
        odometry = Odometry(self.time_s, self.odometry, 0.0, 0.0)
        return Readings(self.time_s, odometry, self.scan(), view, JointStates(self.time_s, joints))

    def step(self, change=lambda readings: readings, period_s=PERIOD_S):
        self.time_s += period_s
        command = self.host.step(change(self.readings()))
        arc = command.linear_m_s * period_s, command.angular_rad_s * period_s
        self.pose, self.odometry = self.pose.driven(*arc), self.odometry.driven(*arc)
        if command.arm is not None:
            self.arm = command.arm.positions[-1]
        if command.gripper_m is not None:
            self.finger_m = max(command.gripper_m, self.finger_stop_m)
        return command

    def outcome_of(self, goal, **options):
        call = self.host.start(goal)
        while call.poll() is None:
            self.step(**options)
        return call.poll()

    @property
    def world(self):
        return self.host.robot.world


@pytest.fixture
def paper():
    return PaperRobot()
