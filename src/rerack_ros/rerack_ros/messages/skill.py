"""The skills' goals and outcomes. A goal's class has an action of the same name and fields."""

import dataclasses
import re
from typing import Any

from rerack_core.geometry import Pose
from rerack_core.skill import Belief, Code, Goal, Landmark, Outcome
from rerack_interfaces import action, msg


def action_type(kind: type[Goal]) -> Any:
    return getattr(action, kind.__name__)


def action_name(kind: type[Goal]) -> str:
    return "/rerack/" + re.sub("(?<=.)(?=[A-Z])", "_", kind.__name__).lower()


def goal_message(goal: Goal) -> Any:
    return action_type(type(goal)).Goal(**dataclasses.asdict(goal))


def goal_of(kind: type[Goal], message: Any) -> Goal:
    values = (getattr(message, field.name) for field in dataclasses.fields(kind))
    return kind(*(tuple(value) if isinstance(value, list) else value for value in values))


def outcome_message(outcome: Outcome) -> msg.Outcome:
    belief = [_belief_message(outcome.belief)] if outcome.belief else []
    return msg.Outcome(code=int(outcome.code), message=outcome.message, belief=belief)


def outcome_of(message: msg.Outcome) -> Outcome:
    return Outcome(Code(message.code), message.message, *map(_belief_of, message.belief))


def _belief_message(belief: Belief) -> msg.Belief:
    landmarks = [
        msg.Landmark(
            label=landmark.label,
            pose=_pose_message(landmark.pose),
            confidence=float(landmark.confidence),
            sigma_m=float(landmark.sigma_m),
        )
        for landmark in belief.landmarks
    ]
    return msg.Belief(robot=_pose_message(belief.robot), landmarks=landmarks, held=belief.held)


def _belief_of(message: msg.Belief) -> Belief:
    landmarks = (
        Landmark(landmark.label, _pose_of(landmark.pose), landmark.confidence, landmark.sigma_m)
        for landmark in message.landmarks
    )
    return Belief(_pose_of(message.robot), tuple(landmarks), message.held)


def _pose_message(pose: Pose) -> msg.FloorPose:
    return msg.FloorPose(x=float(pose.x), y=float(pose.y), yaw=float(pose.yaw))


def _pose_of(message: msg.FloorPose) -> Pose:
    return Pose(message.x, message.y, message.yaw)
