"""An extended Kalman filter over the robot's pose, its odometry's errors and every landmark."""

import math

import numpy as np

from rerack_core.geometry import Array, Pose, rotation, wrap
from rerack_skills.mapping.sightings import Sighting

# After the pose come the errors: distance per metre, turn per radian and turn per metre.
_ROBOT_SIZE = 6
_ERROR_SIGMAS = (0.02, 0.04, 0.08)
_DISTANCE_NOISE = 0.01  # metres per root metre
_TURN_NOISE = (0.04, 0.02)  # radians per root metre, and per root radian
_SLIP_SIGMAS = (0.04, 0.04, 0.03)
# Beyond this squared Mahalanobis distance, a sighting is trusted less and less.
_OUTLIER = 12.0


class PoseFilter:
    """The map frame is `start`, a pose in the odometry's frame. Landmarks are poses."""

    def __init__(self, odometry: Pose, start: Pose) -> None:
        self._odometry = odometry
        self._mean = np.r_[odometry.relative_to(start), np.zeros(len(_ERROR_SIGMAS))]
        self._covariance = np.diag(np.square([0, 0, 0, *_ERROR_SIGMAS]))
        self._keys: list[object] = []

    @property
    def robot(self) -> Pose:
        return Pose(*self._mean[:3].tolist())

    @property
    def odometry_frame(self) -> Pose:
        """The odometry's frame in the map."""
        return self.robot.compose(Pose().relative_to(self._odometry))

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def landmark(self, key: object) -> Pose:
        return Pose(*self._mean[self._slot(key)].tolist())

    def sigma_m(self, key: object) -> float:
        """How well the landmark's position is known, seen from the robot."""
        slot = self._slot(key)
        jacobian = self._jacobian(slot, self._mean[slot][:2])[:2]
        return math.sqrt(max(0.0, np.trace(jacobian @ self._covariance @ jacobian.T)))

    def move(self, odometry: Pose) -> None:
        step = odometry.relative_to(self._odometry)
        self._odometry = odometry
        stretch, overturn, veer = self._mean[3:_ROBOT_SIZE]
        before = self.robot
        turn = step.yaw * (1 + overturn) + step.x * veer
        after = before.compose(Pose(step.x * (1 + stretch), step.y * (1 + stretch), turn))
        self._mean[:3] = after

        dx, dy = after.x - before.x, after.y - before.y
        jacobian = np.eye(3, _ROBOT_SIZE)
        jacobian[:2, 2], jacobian[:2, 3], jacobian[2, 4:] = (-dy, dx), (dx, dy), (step.yaw, step.x)
        covariance = self._covariance
        covariance[:3] = jacobian @ covariance[:_ROBOT_SIZE]
        covariance[:, :3] = covariance[:, :_ROBOT_SIZE] @ jacobian.T
        distance, turned = abs(step.x), abs(step.yaw)
        slip = _DISTANCE_NOISE**2 * (distance + 0.1 * turned)
        spin = _TURN_NOISE[0] ** 2 * distance + _TURN_NOISE[1] ** 2 * turned
        covariance[:3, :3] += np.diag([slip, slip, spin])

    def slip(self, error: Pose) -> None:
        """The robot is this far, in its own frame, from where its wheels put it."""
        self._mean[:3] = self.robot.compose(error)
        self._covariance[:3, :3] += np.diag(np.square(_SLIP_SIGMAS))

    def add(self, key: object, sighting: Sighting) -> None:
        pose, noise = self._in_map(sighting)
        jacobian = np.eye(3, len(self._mean))
        jacobian[:2, 2] = self._mean[1] - pose.y, pose.x - self._mean[0]
        cross = jacobian @ self._covariance
        own = cross @ jacobian.T + noise
        self._covariance = np.block([[self._covariance, cross.T], [cross, own]])
        self._mean = np.r_[self._mean, pose]
        self._keys.append(key)

    def remove(self, key: object) -> None:
        keep = np.delete(np.arange(len(self._mean)), self._slot(key))
        self._mean, self._covariance = self._mean[keep], self._covariance[np.ix_(keep, keep)]
        self._keys.remove(key)

    def loosen(self, key: object, sigma_m: float) -> None:
        """Allow that the landmark has moved by about this much."""
        start = self._slot(key).start
        self._covariance[start : start + 2, start : start + 2] += np.eye(2) * sigma_m**2

    def correct(self, key: object, sighting: Sighting) -> None:
        slot = self._slot(key)
        pose, noise = self._in_map(sighting)
        surprise = np.array(pose) - self._mean[slot]
        surprise[2] = wrap(surprise[2], math.pi / 2)  # a block's four sides look alike
        jacobian = self._jacobian(slot, pose.xy)
        cross = self._covariance @ jacobian.T
        weights = np.linalg.inv(jacobian @ cross + noise)
        weights /= max(1.0, surprise @ weights @ surprise / _OUTLIER)
        self._mean += cross @ weights @ surprise
        self._covariance -= cross @ weights @ cross.T
        self._covariance = (self._covariance + self._covariance.T) / 2

    def _slot(self, key: object) -> slice:
        start = _ROBOT_SIZE + 3 * self._keys.index(key)
        return slice(start, start + 3)

    def _in_map(self, sighting: Sighting) -> tuple[Pose, Array]:
        pose = self.odometry_frame.compose(sighting.pose)
        axes = np.eye(3)
        axes[:2, :2] = rotation(pose.yaw)
        return pose, axes * np.square(sighting.sigmas) @ axes.T

    def _jacobian(self, slot: slice, position: Array) -> Array:
        """Of the landmark's pose less the place where the robot sees it."""
        jacobian = -np.eye(3, len(self._mean))
        jacobian[:2, 2] = position[1] - self._mean[1], self._mean[0] - position[0]
        jacobian[:, slot] = np.eye(3)
        return jacobian
