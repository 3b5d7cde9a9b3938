"""Prepares an arm trajectory for Gazebo's controller, which jumps from point to point."""

import math

import numpy as np

from rerack_core.body import ArmTrajectory
from rerack_core.geometry import Array
from rerack_sim.gazebo.scene import TIME_STEP_S

LIMIT_DURATION_S = 60.0


def step_by_step(trajectory: ArmTrajectory, present: Array) -> ArmTrajectory:
    """A point for each physics step, from the `present` positions on. Raises ValueError."""
    times_s, positions = trajectory.times_s, trajectory.positions
    if not len(times_s) or not np.isfinite(positions).all():
        raise ValueError("it needs at least one point, and finite positions")
    if times_s[0] < 0 or np.any(np.diff(times_s) < 0) or times_s[-1] > LIMIT_DURATION_S:
        raise ValueError(f"its times must rise, from 0 to at most {LIMIT_DURATION_S:g} s")
    if times_s[0] > 0:
        times_s, positions = np.r_[0, times_s], np.vstack([present, positions])
    steps_s = np.arange(math.ceil(times_s[-1] / TIME_STEP_S) + 1) * TIME_STEP_S
    return ArmTrajectory(steps_s, np.array([np.interp(steps_s, times_s, q) for q in positions.T]).T)
