"""What each panel of the page needs of an event, as plain data."""

import base64
import functools
import itertools
from typing import Any

import numpy as np

from rerack_core.evidence import QValues, Snapshot, Surroundings
from rerack_core.mission import Decision, Progress, Verdict
from rerack_core.props import Kind
from rerack_core.robot_model import robot_model
from rerack_core.task import Task, is_reachable

Data = dict[str, Any]

MOST_STATES = 40  # columns of the table
SMALL_TASK_STATES = 1000


def tree_panel(progress: Progress, time_s: float) -> Data:
    """As the page is sent it."""
    return {
        "time_s": time_s,
        "robot_time_s": progress.robot_time_s,
        "phase": progress.phase,
        "recoveries": progress.recoveries,
        "failure": progress.failure,
        "move": progress.decision.move if progress.decision.move.color else None,
        "rows": [vars(row) for row in progress.rows],
    }


def verdict_panel(verdict: Verdict, _: float) -> Data:
    """As the page is sent it."""
    return {"success": verdict.success, "reason": verdict.reason, "collisions": verdict.collisions}


def camera_panel(snapshot: Snapshot, time_s: float) -> Data:
    """As the page is sent it."""
    return {
        "time_s": time_s,
        "jpeg": base64.b64encode(snapshot.jpeg).decode(),
        "detections": [vars(detection) for detection in snapshot.detections],
    }


def map_panel(seen: Surroundings, time_s: float) -> Data:
    """As the page is sent it."""
    ranges = np.array(seen.ranges, dtype=float)
    angles = seen.first_angle_rad + seen.angle_step_rad * np.arange(len(ranges))
    hit = (ranges >= max(seen.range_min_m, 1e-3)) & (ranges <= seen.range_max_m)
    points = np.c_[np.cos(angles[hit]), np.sin(angles[hit])] * ranges[hit, None]
    belief = seen.belief
    return {
        "time_s": time_s,
        "robot": belief.robot,
        "footprint": robot_model().footprint.corners().round(3).tolist(),
        "gripper": seen.gripper.relative_to(belief.robot)[:2],
        "held": belief.held,
        "scan": seen.lidar.to_parent(points).round(2).tolist() if len(ranges) else None,
        "route": [pose[:2] for pose in seen.route],
        "landmarks": [vars(landmark) for landmark in belief.landmarks],
        "doubts": [vars(landmark) for landmark in belief.doubts],
        "spots": {
            landmark.label: landmark.spot[:2]
            for landmark in belief.landmarks
            if landmark.kind is Kind.DESTINATION
        },
        "load_width_m": seen.load_width_m,
    }


def values_panel(table: QValues, decision: Decision) -> Data:
    """A cell is None where its move is not legal."""
    policy, task = table.policy, table.policy.task
    has_chosen = bool(decision.move.color) and not table.moves_tried
    current = decision.state if has_chosen else 0
    moves = [task.move(action) for action in range(task.action_count)]
    plan = policy.plan()
    on_plan = [task.state(dict(plan[:count])) for count in range(len(plan))]
    others = _open_states(task) or sorted(policy.table)
    shown = list(dict.fromkeys([current, *on_plan, *others]))
    columns = []
    for state in sorted(shown[:MOST_STATES], key=lambda state: (len(task.placed(state)), state)):
        placed = task.placed(state)
        values = policy.values(placed)
        columns.append({"state": state, "placed": placed, "values": list(map(values.get, moves))})
    return {
        "colors": task.colors,
        "moves": moves,
        "columns": columns,
        "left_out": max(0, len(shown) - MOST_STATES),
        "state": current,
        "chosen": decision.move if has_chosen else None,
        "plan": [] if table.moves_tried else plan,
        "moves_tried": table.moves_tried,
        "episode": table.episode,
        "reward": table.reward,
    }


@functools.lru_cache(maxsize=4)
def _open_states(task: Task) -> list[int]:
    """Those that have a move to make; none for a task too large to list."""
    if task.state_count > SMALL_TASK_STATES:
        return []
    states = range(task.state_count)
    is_open = (
        is_reachable(placed) and len(placed) < len(task.colors)
        for placed in map(task.placed, states)
    )
    return list(itertools.compress(states, is_open))
