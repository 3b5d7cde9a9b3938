"""The tree says done only when the referee would, and does what the real robot could."""

import math
from contextlib import closing
from dataclasses import replace

import pytest

from rerack_behaviors.mission import Mission
from rerack_core.geometry import Pose
from rerack_core.learning.lookahead import policy_for
from rerack_core.scenario import Physics, Scenario, load_scenario
from rerack_core.task import Move
from rerack_sim.embedded.body import EmbeddedBody
from rerack_sim.world import dumbbell_name, quaternion_of
from rerack_skills.host import ROBOT_SKILLS, SkillHost
from rerack_skills.vision import make_detector

AHEAD = Scenario(Pose(), {"red": Pose(1.06, 0)}, {1: Pose(-2.4, 0)}, {"red": 1})


class Run:
    """A mission that a test can meddle with, as `meddle` is called on each step."""

    def __init__(self, scenario, meddle=lambda run: None):
        self.host, moves = SkillHost(), map(Move._make, scenario.goal.items())
        with closing(EmbeddedBody(scenario, make_detector())) as self.body:
            self.mission = Mission(policy_for(list(moves)), self, lambda: self.body.stage.time_s)
            while not (progress := self.mission.tick()).finished and progress.robot_time_s < 400:
                self.body.act(self.host.step(self.body.sense()))
                if meddle(self):
                    break
            self.verdict, self.tree_success = (
                self.body.verdict(),
                progress.rows[0].status == "SUCCESS",
            )

    def start(self, goal):
        return self.host.start(goal)


@pytest.mark.parametrize("physics", [Physics(friction=0.1), Physics(mass=4), Physics(mass=8)])
def test_a_slippery_or_heavy_load_within_the_arms_rating_is_delivered(physics):
    run = Run(replace(AHEAD, physics=physics))
    assert (run.verdict.success, run.tree_success, run.verdict.collisions) == (True, True, 0)


@pytest.mark.parametrize("stage", ["docking", "backing away"])
@pytest.mark.parametrize(("tilt_deg", "towards_deg"), [(15, 180), (40, 180), (70, 180), (12, 90)])
def test_a_leaning_dumbbell_is_never_taken_for_a_standing_one(stage, tilt_deg, towards_deg):
    tilt, towards, since_s = math.radians(tilt_deg), math.radians(towards_deg), []

    def prop_it_up(run):
        robot = run.host.robot
        if not since_s and robot.stage == stage and robot.pose.x < -1:
            since_s.append(run.body.stage.time_s)
        if since_s:  # on one edge, with its lower cube on the spot
            out_m = 0.19 * math.sin(tilt)
            height_m = 0.1905 * math.cos(tilt) + 0.0635 * math.sin(tilt)
            position = -1.7 + out_m * math.cos(towards), out_m * math.sin(towards), height_m
            turned = quaternion_of(towards + math.pi / 2, tilt)
            run.body.stage.move_prop(dumbbell_name("red"), position, turned)

    run = Run(AHEAD, prop_it_up)
    assert since_s
    assert (run.verdict.success, run.tree_success) == (False, False)


@pytest.mark.parametrize("is_holding", [False, True])
def test_a_blocks_front_stays_its_front_when_the_skills_are_restarted(is_holding):
    hosts = []

    def restart(run):
        robot = run.host.robot
        if not hosts and robot.pose.y > 1.9 and (not is_holding or "block" in robot.stage):
            if is_holding and robot.gripper_point[2] < 0.3:
                return
            hosts.append(run.host)
            run.mission.halt()
            run.host = SkillHost()

    run = Run(Scenario(Pose(), {"red": Pose(-2, 2.6)}, {1: Pose(-2, 0)}, {"red": 1}), restart)
    assert bool(hosts[0].robot.held) == is_holding
    assert (run.verdict.success, run.tree_success) == (True, True)


@pytest.mark.parametrize("closed", [Pose(-1.5, -0.45), Pose(-0.3, -1.65)])
def test_of_two_fronts_the_open_one_is_taken(closed):
    run = Run(replace(AHEAD, blocks={1: Pose(-1.5, -1.65), 2: closed}))
    assert (run.verdict.success, run.tree_success) == (True, True)


def test_a_dumbbell_half_hidden_by_the_load_gains_no_fallen_twin():
    seen = set()

    def note(run):
        belief = run.host.belief
        seen.update((thing.label, thing.state) for thing in (*belief.landmarks, *belief.doubts))
        return run.body.stage.time_s > 15

    Run(load_scenario(), note)
    assert seen == {(label, "standing") for label in ("red", "green", "blue", "1", "2", "3")}


@pytest.mark.parametrize("stage", ["grasping", "driving to block 1"])
def test_parking_stands_the_load_down_and_folds_the_arm_with_no_lidar_or_camera(stage):
    from rerack_skills.host import PARK
    from rerack_skills.park import PARKED, Park

    def park(run):
        robot = run.host.robot
        if robot.stage != stage or (robot.held and robot.pose.x > 0):
            return False
        run.mission.halt()
        run.host.skills = {**ROBOT_SKILLS, Park: PARK}
        call = run.start(Park())
        while not call.poll():
            run.body.act(run.host.step(replace(run.body.sense(), scan=None, view=None)))
        assert call.poll().message == "parked the arm"
        return True

    run = Run(AHEAD, park)
    assert run.host.robot.arm_joints == pytest.approx(PARKED, abs=0.04)
    assert (run.verdict.dumbbells["red"].upright, run.body.stage.load) == (True, "")
    assert run.verdict.collisions == 0
