"""Whole missions in MuJoCo, judged by the referee."""

import math
from dataclasses import replace

import pytest

from rerack_bringup.embedded import run_embedded
from rerack_core.geometry import Pose
from rerack_core.learning.methods import episodes, make_learner
from rerack_core.learning.settings import Settings
from rerack_core.scenario import Obstacle, Physics, Scenario
from rerack_sim.faults import RECOVERABLE
from rerack_sim.layouts import random_world, shuffled_course, turned_course
from rerack_sim.rewards import RewardReferee

SMALL = Scenario(
    robot=Pose(),
    dumbbells={"red": Pose(1.3, 0.2)},
    blocks={4: Pose(-2.4, 0.6), 7: Pose(0.3, -2.2)},
    goal={"red": 4},
)


def run(scenario, **options):
    learner = make_learner(scenario.task, scenario.reward, Settings())
    list(episodes(learner, RewardReferee(scenario, 0).reward))
    return run_embedded(scenario, learner.policy(), **options)


def assert_clean_success(report):
    assert report.verdict.success, f"{report.verdict.reason}; {report.progress.failure}"
    assert report.progress.rows[0].status == "SUCCESS"
    assert report.verdict.collisions == 0


@pytest.mark.parametrize("scenario", [shuffled_course(23), turned_course(1), random_world(1)])
def test_the_mission_succeeds(scenario):
    assert_clean_success(run(scenario))


def test_the_same_seed_gives_the_same_run_and_ends_on_the_spot():
    first, again, other = (run(SMALL, seed=seed) for seed in (5, 5, 6))
    assert (first.verdict, first.progress) == (again.verdict, again.progress)
    assert first.verdict != other.verdict
    red = first.verdict.dumbbells["red"]
    assert math.dist((red.x, red.y), (-1.7, 0.6)) < 0.03


@pytest.mark.parametrize("fault", RECOVERABLE)
def test_a_fault_strikes_and_is_survived(fault):
    report = run(SMALL, faults=[fault], seed=2)
    assert report.faults_struck == (fault,)
    assert_clean_success(report)


def test_a_hidden_dumbbell_is_searched_for_round_a_wall():
    wall = Obstacle(Pose(0.6, 0.1), (0.2, 1.2, 0.6))
    assert_clean_success(run(replace(SMALL, obstacles=(wall,))))


def test_a_heavy_slippery_dumbbell_is_carried_in_dim_light():
    assert_clean_success(run(replace(SMALL, light=0.5, physics=Physics(0.4, 1.8, 3.0))))


def test_the_tree_does_not_end_while_a_heavy_dumbbell_rocks():
    assert_clean_success(run(random_world(60128), seed=60128))


def test_dumbbells_on_each_others_spots_are_swapped():
    swapped = {"red": Pose(0.3, -1.5), "blue": Pose(-1.7, 0.6)}
    assert_clean_success(run(replace(SMALL, dumbbells=swapped, goal={"red": 4, "blue": 7})))


def test_a_toppled_dumbbell_is_named_after_the_other_is_delivered():
    dumbbells = {"red": Pose(1.0, 0.5), "blue": Pose(2.0, -0.6)}
    report = run(
        replace(SMALL, dumbbells=dumbbells, goal={"red": 4, "blue": 7}), faults=["toppled"]
    )
    assert report.verdict.reason == "blue is not upright"
    assert "the blue dumbbell has fallen over" in report.progress.failure
    assert report.verdict.collisions == 0


def test_a_grasp_with_no_friction_to_speak_of_is_never_a_false_success():
    report = run(replace(SMALL, physics=Physics(friction=0.1, mass=10.0)))
    assert not report.verdict.success
    assert report.progress.rows[0].status == "FAILURE"
