"""The skills take all that they know of a prop from the catalogue, whatever its label is."""

import pytest

from rerack_core.body import Box, Detection
from rerack_core.props import COURSE_PROPS, Appearance, Catalogue, Kind, Part, Prop
from rerack_core.skill import Code, NavigateToBlock, Perceive, Pick
from rerack_skills.host import SkillHost

# Its label is a digit, and it is neither a block nor a dumbbell.
TUBE = Prop(
    "7",
    "the tube",
    Kind.CARRIED,
    (Part("tube", (0.05, 0.05, 0.3), is_round=True),),
    Appearance((1, 0, 0)),
)


def test_a_new_prop_is_found_and_grasped_at_its_own_height(paper):
    paper.host = SkillHost(Catalogue([TUBE, COURSE_PROPS["1"]]))
    paper.posts, paper.detections = [(1.076, 0)], [Detection("7", 0.95, Box(307, 135, 26, 159))]
    assert paper.outcome_of(Perceive(("7",), stay=True)).belief.find("7").kind is Kind.CARRIED
    paper.detections, paper.finger_stop_m = [], 0.004
    assert paper.outcome_of(NavigateToBlock("7")).message == "docked at the tube"
    assert paper.outcome_of(Pick("7")).message == "holds the tube"
    paper.step()
    assert paper.host.robot.gripper_point[2] == pytest.approx(0.15 + 0.012 + 0.04, abs=0.002)
    assert paper.outcome_of(Pick("red")).code is Code.BAD_GOAL
