"""Recent odometry, so that a scan or a frame is placed where the robot was when it was taken."""

from collections import deque

from rerack_core.body import Odometry
from rerack_core.geometry import Pose, wrap

LONGEST_EXTRAPOLATION_S = 0.2  # one scan's period


class OdometryLog:
    """Recent poses, to tell where the robot was when a reading was taken."""

    def __init__(self) -> None:
        self._log: deque[Odometry] = deque(maxlen=250)

    def add(self, odometry: Odometry) -> None:
        if not self._log or odometry.stamp_s > self._log[-1].stamp_s:
            self._log.append(odometry)

    def at(self, stamp_s: float) -> Odometry | None:
        """None if the log does not reach that time."""
        later = None
        for earlier in reversed(self._log):
            if earlier.stamp_s <= stamp_s:
                return _between(earlier, later, stamp_s) if later else _after(earlier, stamp_s)
            later = earlier
        return None


def _between(earlier: Odometry, later: Odometry, stamp_s: float) -> Odometry:
    share = (stamp_s - earlier.stamp_s) / (later.stamp_s - earlier.stamp_s)
    a, b = earlier.pose, later.pose
    pose = Pose(
        a.x + share * (b.x - a.x), a.y + share * (b.y - a.y), a.yaw + share * wrap(b.yaw - a.yaw)
    )
    return Odometry(stamp_s, pose, later.linear_m_s, later.angular_rad_s)


def _after(last: Odometry, stamp_s: float) -> Odometry | None:
    ahead_s = stamp_s - last.stamp_s
    if ahead_s > LONGEST_EXTRAPOLATION_S:
        return None
    pose = last.pose.driven(last.linear_m_s * ahead_s, last.angular_rad_s * ahead_s)
    return Odometry(stamp_s, pose, last.linear_m_s, last.angular_rad_s)
