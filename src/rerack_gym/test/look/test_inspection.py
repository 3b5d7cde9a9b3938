"""Inspect on the embedded robot, and how it fuses frames."""

import math
import subprocess
import sys
from collections import namedtuple
from contextlib import closing

import numpy as np
import pytest

from rerack_core.body import Box, Guess
from rerack_core.geometry import Pose
from rerack_core.scenario import Obstacle, Scenario
from rerack_core.skill import Code, FloorPoint, Inspect
from rerack_sim.embedded.body import EmbeddedBody
from rerack_skills.host import ROBOT_SKILLS, SkillHost
from rerack_skills.look.evidence import Evidence
from rerack_skills.look.inspection import skill_driven_by
from rerack_skills.look.sight import NAMED, SETTLED
from rerack_skills.vision import make_detector

Truth = namedtuple("Truth", "collisions robot_time_s")
HERE = np.zeros(2)
AHEAD = FloorPoint(3, 0)
STARING = {Inspect: skill_driven_by(lambda robot, _: robot.wait(60))}


def inspected(goal, blocks, obstacles=(), reader="builtin", skills=ROBOT_SKILLS):
    host = SkillHost(skills=skills)
    call = host.start(goal)
    world = Scenario(Pose(), {}, blocks, {}, obstacles)
    with closing(EmbeddedBody(world, make_detector(reader))) as body:
        while (outcome := call.poll()) is None:
            body.act(host.step(body.sense()))
        return outcome, Truth(body.verdict().collisions, body.stage.time_s)


def test_one_frame_names_nothing_and_a_second_settles_it():
    evidence = Evidence()
    evidence.add({"3": 1.0}, HERE, 1.0)
    assert evidence.confidence < NAMED
    evidence.add({"3": 1.0}, HERE, 1.0)
    assert (evidence.label, evidence.confidence > SETTLED) == ("3", True)


def test_staring_at_half_an_eight_does_not_outweigh_a_clear_view():
    evidence = Evidence()
    for _ in range(200):
        evidence.add({"3": 0.9, "8": 0.05}, HERE, 0.5)
    assert evidence.confidence < NAMED
    for _ in range(2):
        evidence.add({"8": 1.0}, HERE + 1, 1.0)
    assert (evidence.label, evidence.confidence > NAMED) == ("8", True)


def test_unsure_guesses_from_several_places_add_up():
    evidence = Evidence()
    for step in range(7):
        evidence.add({"7": 0.5, "1": 0.1}, HERE + step, 1.0)
    assert (evidence.label, evidence.confidence > SETTLED) == ("7", True)


def test_it_drives_round_a_cover_and_gives_the_map_its_blocks():
    goal = Inspect((AHEAD, FloorPoint(-2.5, 1)), 40)
    cover = Obstacle(Pose(1.2, 0), (0.2, 0.5, 0.8))
    outcome, truth = inspected(goal, {8: Pose(3, 0), 4: Pose(-2.5, 1)}, (cover,))
    assert outcome.answer.labels == ("8", "4")
    assert min(outcome.answer.confidences) >= SETTLED
    assert {landmark.label for landmark in outcome.belief.landmarks} == {"4", "8"}
    assert truth.collisions == 0
    assert truth.robot_time_s < 30


def test_a_target_does_not_take_the_digit_of_a_block_in_front_of_it():
    blocks = {5: Pose(2.5, 0), 2: Pose(4.5, 0)}
    outcome, truth = inspected(Inspect((FloorPoint(4.5, 0),), 2), blocks, skills=STARING)
    assert (outcome.code, outcome.answer.labels) == (Code.OK, ("",))
    assert outcome.belief.find("5")
    assert truth.robot_time_s == pytest.approx(2, abs=0.2)


def test_a_plugged_in_model_names_targets_by_its_own_labels():
    def model(image):
        return [Guess(Box(300, 200, 40, 40), {"crate": 0.97, "bin": 0.01})]

    outcome, _ = inspected(Inspect((AHEAD,), 2), {1: Pose(3, 0)}, reader=model, skills=STARING)
    assert outcome.answer.labels == ("crate",)
    assert outcome.belief.landmarks == ()


@pytest.mark.parametrize(
    ("targets", "budget_s", "complaint"),
    [
        ((), 10, "0 targets. Give 1 to 20"),
        ((AHEAD,) * 21, 10, "21 targets. Give 1 to 20"),
        ((AHEAD,), 0, "budget of 0 s"),
        ((AHEAD,), math.nan, "budget of nan s"),
        ((FloorPoint(math.nan, 0),), 10, "not within 50 m"),
    ],
)
def test_a_bad_goal_is_refused(targets, budget_s, complaint):
    outcome, _ = inspected(Inspect(targets, budget_s), {1: Pose(3, 0)})
    assert outcome.code == Code.BAD_GOAL
    assert complaint in outcome.message


def test_the_robot_needs_no_compiler_and_no_simulator():
    code = (
        "import sys; from rerack_skills.look import inspection as i; i.load_actor(i.SHIPPED_FILE);"
        "sys.exit(any(name in sys.modules for name in ('numba', 'torch', 'rerack_sim')))"
    )
    assert subprocess.run([sys.executable, "-c", code], timeout=120).returncode == 0
