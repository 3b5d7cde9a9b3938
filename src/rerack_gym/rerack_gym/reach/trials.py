"""Tries the Touch skill on the embedded robot, in physics, and judges it by true contact."""

import itertools
import math
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from rerack_core.body import Image
from rerack_core.geometry import Pose
from rerack_core.props import COURSE_PROPS
from rerack_core.robot_model import ARM_JOINTS, FINGER_JOINTS, robot_model
from rerack_core.scenario import Scenario
from rerack_core.skill import Code, Goal, Outcome, Touch
from rerack_gym.reach.evaluation import FILMED_EPISODES
from rerack_sim import world
from rerack_sim.embedded.body import EmbeddedBody
from rerack_sim.layouts import has_room_for_dumbbell, random_world
from rerack_skills.arm.kinematics import Kinematics
from rerack_skills.arm.motions import READY_REACH_M
from rerack_skills.host import SkillHost
from rerack_skills.reach.workspace import PROP_BEARING_RAD, PROP_RANGE_M
from rerack_skills.vision import make_detector

# isort: split
import mujoco  # after the embedded body, which chooses its OpenGL

LOOK_FIRST_S = 1.0
UPRIGHT_RAD = math.radians(10)
_FINGERS = [robot_model().joints[name].child for name in FINGER_JOINTS]
_MOVING = ("link4", "link5", *_FINGERS)
_FIXED = ("base_link", "base_scan", "camera_link")


@dataclass
class Truth:
    """What really happened while the skills ran."""

    touched: set[str] = field(default_factory=set)  # the props that the robot met
    clearance_m: float = math.inf  # of the forearm and hand, from the floor and the robot's base
    joint_margin_rad: float = math.inf
    greatest_tilt_rad: float = 0.0


class Trial:
    """Runs skills on a body, and watches the dumbbell of one colour."""

    def __init__(
        self, body: EmbeddedBody, color: str, add_picture: Callable[[Image], None] | None = None
    ) -> None:
        self.body, self.host, self.truth = body, SkillHost(), Truth()
        self._color, self._add_picture = color, add_picture
        model, parts = body.stage.model, body.stage.parts
        moving, fixed = (
            [i for i, part in enumerate(parts) if part.piece in links and model.geom_contype[i]]
            for links in (_MOVING, _FIXED)
        )
        self._pairs = list(itertools.product(moving, [*fixed, model.geom(world.FLOOR).id]))
        self._stow_arm()
        while body.stage.time_s < LOOK_FIRST_S:
            self.step()

    def run(self, goal: Goal) -> Outcome:
        """Every skill has a deadline, so this ends."""
        call = self.host.start(goal)
        while (outcome := call.poll()) is None:
            self.step()
        return outcome

    def _stow_arm(self) -> None:
        """As after a drive. At its zero the arm could start inside a near dumbbell."""
        kinematics, stage = Kinematics(robot_model()), self.body.stage
        ahead_m = kinematics.shoulder[0] + READY_REACH_M
        joints = kinematics.inverse(np.array([ahead_m, 0, COURSE_PROPS.bulkiest_load.height_m / 2]))
        assert joints is not None
        for name, angle in zip(ARM_JOINTS, joints, strict=True):
            stage.data.joint(name).qpos = stage.data.actuator(name).ctrl = angle
        mujoco.mj_forward(stage.model, stage.data)

    def step(self) -> None:
        readings = self.body.sense()
        if self._add_picture and readings.view and readings.view.stamp_s == readings.time_s:
            self._add_picture(np.hstack([self.body.scene(), readings.view.image]))
        self.body.act(self.host.step(readings))
        stage, truth = self.body.stage, self.truth
        truth.touched = stage.referee.bumped
        for pair in self._pairs:
            gap_m = mujoco.mj_geomDistance(stage.model, stage.data, *pair, 0.1, None)
            truth.clearance_m = min(truth.clearance_m, gap_m)
        for name in ARM_JOINTS:
            joint, angle = robot_model().joints[name], float(stage.data.joint(name).qpos[0])
            margin = min(angle - joint.lower, joint.upper - angle)
            truth.joint_margin_rad = min(truth.joint_margin_rad, margin)
        truth.greatest_tilt_rad = max(truth.greatest_tilt_rad, stage.truth(self._color).tilt_rad)


def world_to_touch(seed: int) -> tuple[Scenario, str]:
    """A random world, with the robot where one dumbbell is in the policy's zone; and its colour."""
    rng, scenario = np.random.default_rng([seed, 1]), random_world(seed)
    shoulder = Pose(*robot_model().position_of("link2")[:2])
    for color, pose in [*scenario.dumbbells.items()] * 100:
        turned = shoulder.compose(Pose(yaw=rng.uniform(-PROP_BEARING_RAD, PROP_BEARING_RAD)))
        seen = turned.compose(Pose(rng.uniform(*PROP_RANGE_M), 0, rng.uniform(0, math.tau)))
        robot = pose.compose(Pose().relative_to(seen))
        others = {other: at for other, at in scenario.dumbbells.items() if other != color}
        if has_room_for_dumbbell(replace(scenario, dumbbells=others), robot):
            return replace(scenario, robot=robot), color
    raise RuntimeError(f"world {seed} has no room for the robot beside any dumbbell")


def try_skill(
    worlds: int,
    seed: int,
    add_picture: Callable[[Image], None] | None = None,
    on_world: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, Any]:
    """A success is reported as one, touches only that dumbbell, and leaves it upright."""
    detector = make_detector("builtin")
    tally: Counter[str] = Counter()
    codes: Counter[str] = Counter()
    truths, times_s = [], []
    for i, world_seed in enumerate(np.random.default_rng(seed).integers(2**31, size=worlds)):
        scenario, color = world_to_touch(int(world_seed))
        with closing(EmbeddedBody(scenario, detector, int(world_seed))) as body:
            trial = Trial(body, color, add_picture if i < FILMED_EPISODES else None)
            code = trial.run(Touch(color)).code
            is_upright = body.stage.truth(color).tilt_rad < UPRIGHT_RAD
            times_s.append(body.stage.time_s - LOOK_FIRST_S)
        target, touched = world.dumbbell_name(color), trial.truth.touched
        tally["successes"] += code == Code.OK and touched == {target} and is_upright
        tally["false_successes"] += code == Code.OK and target not in touched
        tally["other_contacts"] += bool(touched - {target})
        tally["toppled"] += not is_upright
        codes[code.name] += 1
        truths.append(trial.truth)
        on_world(i + 1, worlds)
    return {
        "worlds": worlds,
        "success_rate": tally.pop("successes") / worlds,
        **tally,
        "codes": dict(codes),
        "median_robot_time_s": float(np.median(times_s)),
        "least_clearance_m": min(truth.clearance_m for truth in truths),
        "least_joint_margin_rad": min(truth.joint_margin_rad for truth in truths),
        "greatest_tilt_rad": max(truth.greatest_tilt_rad for truth in truths),
    }
