"""Makes a real lidar's scan into one that an ideal lidar could have taken at its stamp."""

from dataclasses import replace

import numpy as np

from rerack_core.body import Scan
from rerack_core.geometry import Pose, lengths
from rerack_core.hardware import LidarModel, in_arm_shadow
from rerack_skills.mapping.odometry_log import OdometryLog

KNOTS = np.linspace(0, 1, 6)  # the shares of a period at which the lidar's pose is looked up
FURTHEST_M = 8.0  # further on, a lidar's beams are too far apart to say that nothing is there


def deskewed(scan: Scan, model: LidarModel, log: OdometryLog, mount: Pose) -> Scan | None:
    """Open floor reads infinity, and a beam that says nothing NaN. None if the log is too short."""
    moments = [log.at(scan.stamp_s - share * model.period_s) for share in KNOTS]
    lidars = [moment.pose.compose(mount) for moment in moments if moment]
    if len(lidars) < len(KNOTS):
        return None
    shares = np.arange(len(scan.ranges)) / len(scan.ranges)
    knots = np.array([lidar.relative_to(lidars[0]) for lidar in lidars])
    x, y, yaw = (np.interp(shares, KNOTS, part) for part in knots.T)

    nearest_m, reach_m = model.ranges_m[0], min(model.ranges_m[1], FURTHEST_M)
    is_hit = (scan.ranges >= nearest_m) & (scan.ranges <= reach_m)
    ranges = np.where(is_hit, scan.ranges, reach_m)
    ends = np.c_[x + ranges * np.cos(scan.angles + yaw), y + ranges * np.sin(scan.angles + yaw)]
    # A lone beam that is lost between two returns is a dropout, and no gap in the surface.
    is_dropout = ~is_hit & np.roll(is_hit, 1) & np.roll(is_hit, -1)
    ranges = np.where(is_hit, lengths(ends), np.where(in_arm_shadow(scan.angles), np.nan, np.inf))
    return replace(
        scan,
        angles=np.arctan2(ends[:, 1], ends[:, 0])[~is_dropout],
        ranges=ranges[~is_dropout],
        range_min_m=0.0,
        range_max_m=reach_m,
    )
