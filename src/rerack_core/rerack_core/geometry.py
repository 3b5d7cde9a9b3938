"""Poses and rectangles on the floor. Metres and radians; x is forward and y is left."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

# Within this of a tie between two faces of a block, either counts as its front.
FRONT_TIE_RAD = math.radians(10)


def wrap(angle: float, period: float = math.tau) -> float:
    """The equivalent angle nearest to zero."""
    return math.remainder(angle, period)


def rotation(yaw: float) -> Array:
    """The 2 x 2 matrix for this angle."""
    cos, sin = math.cos(yaw), math.sin(yaw)
    return np.array([[cos, -sin], [sin, cos]])


def lengths(vectors: Array) -> Array:
    """Of vectors along the last axis."""
    return np.hypot(vectors[..., 0], vectors[..., 1])


class Pose(NamedTuple):
    """A frame within its parent frame."""

    x: float = 0.0
    y: float = 0.0
    yaw: float = 0.0

    @property
    def xy(self) -> Array:
        """The position alone."""
        return np.array([self.x, self.y])

    def to_parent(self, points: ArrayLike) -> Array:
        """Points of this frame, shaped (..., 2), in the parent frame."""
        return np.asarray(points) @ rotation(self.yaw).T + self.xy

    def to_local(self, points: ArrayLike) -> Array:
        """Points of the parent frame, shaped (..., 2), in this frame."""
        return (np.asarray(points) - self.xy) @ rotation(self.yaw)

    def compose(self, child: "Pose") -> "Pose":
        """A pose of this frame, in the parent frame."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        x, y = self.x + cos * child.x - sin * child.y, self.y + sin * child.x + cos * child.y
        return Pose(x, y, wrap(self.yaw + child.yaw))

    def relative_to(self, frame: "Pose") -> "Pose":
        """This pose as seen from `frame`, which has the same parent."""
        cos, sin = math.cos(frame.yaw), math.sin(frame.yaw)
        dx, dy = self.x - frame.x, self.y - frame.y
        return Pose(cos * dx + sin * dy, cos * dy - sin * dx, wrap(self.yaw - frame.yaw))

    def driven(self, distance: float, turn: float) -> "Pose":
        """The pose after a short arc."""
        return self.compose(
            Pose(distance * math.cos(turn / 2), distance * math.sin(turn / 2), turn)
        )

    def polar(self, point: ArrayLike) -> tuple[float, float]:
        """Distance and bearing of a point of the parent frame."""
        x, y = self.to_local(point)
        return math.hypot(x, y), math.atan2(y, x)


class Rectangle(NamedTuple):
    """An outline on the floor. Its length lies along its centre's heading."""

    centre: Pose
    length: float
    width: float

    def corners(self) -> Array:
        signs = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])
        return self.centre.to_parent(signs * [self.length / 2, self.width / 2])

    def distance(self, points: ArrayLike) -> Array:
        """Distance from each point to the outline; negative inside."""
        beyond = np.abs(self.centre.to_local(points)) - [self.length / 2, self.width / 2]
        return lengths(np.maximum(beyond, 0.0)) + np.minimum(beyond.max(axis=-1), 0.0)

    def overlaps(self, other: "Rectangle") -> bool:
        """Whether the two share any area. Touching is not overlapping."""
        return not (self._has_separating_side(other) or other._has_separating_side(self))

    def _has_separating_side(self, other: "Rectangle") -> bool:
        corners = self.centre.to_local(other.corners())
        half = np.array([self.length, self.width]) / 2 - 1e-9
        return bool(((corners.min(axis=0) >= half) | (corners.max(axis=0) <= -half)).any())


def front_of(block: Pose, start: Array, tie_rad: float = 0.0) -> list[Pose]:
    """The block's centre, turned to look out of the face that looks most nearly at `start`.

    Within `tie_rad` of a tie between two faces, the other follows as a second item.
    """
    _, bearing = block.polar(start)
    off_face = wrap(bearing, math.pi / 2)
    turns = [bearing - off_face]
    if abs(off_face) > math.pi / 4 - tie_rad:
        turns.append(turns[0] + math.copysign(math.pi / 2, off_face))
    return [block.compose(Pose(yaw=turn)) for turn in turns]
