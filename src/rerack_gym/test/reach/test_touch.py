import itertools
from contextlib import closing, contextmanager
from dataclasses import replace

import numpy as np

from rerack_core.geometry import Pose
from rerack_core.props import PropSizes
from rerack_core.robot_model import ARM_JOINTS, robot_model
from rerack_core.scenario import Obstacle, load_scenario
from rerack_core.skill import Code, Touch
from rerack_gym.reach.manipulator import ManipulatorReachEnv
from rerack_gym.reach.trials import Trial, try_skill
from rerack_sim.embedded.body import EmbeddedBody
from rerack_skills.arm.kinematics import Kinematics
from rerack_skills.reach.sight import Watch
from rerack_skills.reach.workspace import STEP_LIMITS, Hand
from rerack_skills.vision import make_detector

# isort: split
import mujoco


@contextmanager
def before_red(x, y=0.0, **changes):
    course = load_scenario()
    scenario = replace(course, dumbbells=course.dumbbells | {"red": Pose(x, y, 0.3)}, **changes)
    with closing(EmbeddedBody(scenario, make_detector("builtin"))) as body:
        yield Trial(body, "red")


def test_every_pose_of_the_hand_is_within_the_limits_and_clear_of_floor_and_robot():
    kinematics = Kinematics(robot_model())
    with ManipulatorReachEnv() as env:
        model, data = env.model, env.data

    def geoms(*links):
        return [
            g for link in links for g in np.flatnonzero(model.geom_bodyid == model.body(link).id)
        ]

    arm = geoms("link4", "link5", "gripper_left_link", "gripper_right_link")
    others = geoms("world", "base_link", "base_scan", "camera_link")
    for steps in itertools.product(*(range(low, high + 1) for low, high in STEP_LIMITS)):
        joints = Hand(*steps).joints(kinematics)
        assert np.minimum(joints - kinematics.lower, kinematics.upper - joints).min() > 0.1
        for name, angle in zip(ARM_JOINTS, joints, strict=True):
            data.joint(name).qpos = angle
        mujoco.mj_kinematics(model, data)
        pairs = itertools.product(arm, others)
        assert min(mujoco.mj_geomDistance(model, data, *pair, 0.1, None) for pair in pairs) > 0.015


def test_no_moves_take_the_hand_past_its_limits():
    for axis, (low, high) in enumerate(STEP_LIMITS):
        for direction, limit in ((-1, low), (1, high)):
            hand = Hand()
            for _ in range(30):
                hand = hand.moved(axis, direction)
            assert hand[axis] == limit


def test_a_shifted_dumbbell_has_moved_and_a_covered_one_has_not():
    first = np.full((480, 640, 3), 120, np.uint8)
    first[150:, 200:450] = (150, 4, 4)
    watch, covered, shrunk = Watch(first, hue=0), first.copy(), first.copy()
    covered[:350, 180:300] = shrunk[:, 444:] = 40
    assert not watch.has_moved(covered, row_below_hand=360)
    assert not watch.has_moved(np.roll(first, 1, axis=1), row_below_hand=360)
    assert watch.has_moved(np.roll(first, -4, axis=0), row_below_hand=360)
    assert watch.has_moved(shrunk, row_below_hand=360)


def test_touch_makes_true_contact_in_random_worlds_and_harms_nothing():
    report = try_skill(3, seed=7)
    assert report["success_rate"] == 1
    assert report["least_clearance_m"] > 0.01
    assert report["least_joint_margin_rad"] > 0.05


def test_it_turns_to_a_dumbbell_at_the_edge_of_the_frame():
    with before_red(0.36, 0.22) as trial:
        assert trial.run(Touch(" Red")).code == Code.OK
        assert trial.truth.touched == {"red_dumbbell"}


def test_a_goal_that_cannot_be_met_is_refused_with_nothing_touched():
    with before_red(0.3) as trial:
        codes = [trial.run(Touch(color)).code for color in ("3", "yellow", "green")]
        trial.host.robot.props = PropSizes(cube_m=0.05).catalogue()
        codes.append(trial.run(Touch("red")).code)
        assert codes == [Code.BAD_GOAL, Code.NOT_FOUND, Code.OUT_OF_REACH, Code.BAD_GOAL]
        assert not trial.truth.touched


def test_it_does_not_reach_past_an_obstacle():
    post = Obstacle(Pose(0.24, -0.14), (0.05, 0.05, 0.3))
    with before_red(0.3, obstacles=(post,)) as trial:
        assert trial.run(Touch("red")).code == Code.BLOCKED
        assert not trial.truth.touched


def test_a_cancel_stops_the_hand_and_the_next_goal_works():
    with before_red(0.32) as trial:
        call = trial.host.start(Touch("red"))
        while call.feedback != "reaching" and not call.poll():
            trial.step()
        call.cancel()
        for _ in range(100):
            trial.step()
        assert (call.poll().code, trial.truth.touched) == (Code.CANCELLED, set())
        assert trial.run(Touch("red")).code == Code.OK
        assert trial.truth.touched == {"red_dumbbell"}
        assert trial.truth.clearance_m > 0.01
