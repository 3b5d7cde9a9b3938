"""Closed-form kinematics of the four-joint arm, in base_footprint."""

import math

import numpy as np

from rerack_core.geometry import Array
from rerack_core.robot_model import ARM_JOINTS, RobotModel


class Kinematics:
    """Joint 1 turns a plane. In it, two links place the wrist, and joint 4 sets the pitch."""

    def __init__(self, model: RobotModel) -> None:
        joints = [model.joints[name] for name in ARM_JOINTS]
        self.lower = np.array([joint.lower for joint in joints])
        self.upper = np.array([joint.upper for joint in joints])
        self.shoulder = model.position_of("link3")
        forward, _, up = joints[2].origin
        self._upper_arm = math.hypot(forward, up)
        self._lean = math.atan2(forward, up)  # of the upper arm, forward of upright, at zero
        self._forearm = float(joints[3].origin[0])
        self._hand = float(model.joints["end_effector_joint"].origin[0])

    def forward(self, joints: Array) -> Array:
        """The end effector's position."""
        turn, shoulder, elbow, wrist = joints
        pitches = np.cumsum(
            [shoulder + self._lean - math.pi / 2, elbow - self._lean + math.pi / 2, wrist]
        )
        links = np.array([self._upper_arm, self._forearm, self._hand])
        out, down = links @ np.cos(pitches), links @ np.sin(pitches)
        return self.shoulder + np.array([out * math.cos(turn), out * math.sin(turn), -down])

    def inverse(self, point: Array, pitch: float = 0.0) -> Array | None:
        """Joints that put the end effector at `point`, pitched down so far; None if none do."""
        x, y, z = point - self.shoulder
        out = math.hypot(x, y) - self._hand * math.cos(pitch)
        up = z + self._hand * math.sin(pitch)
        upper, fore = self._upper_arm, self._forearm
        cos_bend = (out**2 + up**2 - upper**2 - fore**2) / (2 * upper * fore)
        if abs(cos_bend) > 1:
            return None
        bend = math.acos(cos_bend)  # the elbow's limits rule out the other solution
        lean = math.atan2(out, up) - math.atan2(fore * math.sin(bend), upper + fore * cos_bend)
        shoulder, elbow = lean - self._lean, bend + self._lean - math.pi / 2
        joints = np.array([math.atan2(y, x), shoulder, elbow, pitch - shoulder - elbow])
        return joints if ((self.lower <= joints) & (joints <= self.upper)).all() else None
