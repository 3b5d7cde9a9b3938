"""Times MoveIt's path as gently as the direct planner times its own."""

import numpy as np

from rerack_core.body import ArmTrajectory
from rerack_skills.arm.motions import LIFTING_PACE
from rerack_skills.arm.trajectory import SAMPLE_S, timed

STRAIGHT_RAD = 0.01


def paced(planned: ArmTrajectory, direct: ArmTrajectory, *, loaded: bool) -> ArmTrajectory:
    """`direct` is the straight line between the same ends. The result is never quicker than either.

    MoveIt knows nothing of torque, and its steps in acceleration set a load swinging.
    """
    planned_s = planned.times_s[-1]
    if not _is_straight(planned):
        # A detour may lift the load even where the straight line would not.
        least_s = timed(planned.positions, LIFTING_PACE if loaded else 1.0).times_s[-1]
        return _stretched(planned, max(planned_s, least_s))
    return direct if planned_s <= direct.times_s[-1] else _stretched(planned, planned_s)


def _is_straight(trajectory: ArmTrajectory) -> bool:
    offsets = trajectory.positions - trajectory.positions[0]
    direction = offsets[-1] / max(float(np.linalg.norm(offsets[-1])), 1e-9)
    return bool(abs(offsets - np.outer(offsets @ direction, direction)).max() < STRAIGHT_RAD)


def _stretched(trajectory: ArmTrajectory, duration_s: float) -> ArmTrajectory:
    """Sampled afresh, as MoveIt can end on two equal times, which a controller refuses."""
    times_s = np.arange(np.ceil(duration_s / SAMPLE_S) + 1) * SAMPLE_S
    sources_s = np.linspace(0, trajectory.times_s[-1], len(times_s))
    return ArmTrajectory(times_s, np.array([trajectory.at(time_s) for time_s in sources_s]))
