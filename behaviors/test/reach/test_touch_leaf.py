from contextlib import closing

from py_trees.common import Status
from py_trees.composites import Sequence

from rerack_behaviors.board import open_board
from rerack_behaviors.call_skill import CallSkill
from rerack_core.scenario import load_scenario
from rerack_core.skill import NavigateToBlock, Perceive, Touch
from rerack_gym.reach.trials import Trial
from rerack_sim.embedded.body import EmbeddedBody
from rerack_skills.vision import make_detector


def test_a_tree_finds_a_dumbbell_drives_to_it_and_touches_it():
    with closing(EmbeddedBody(load_scenario(), make_detector("builtin"))) as body:
        trial, board = Trial(body, "green"), open_board("touch")
        leaves = [
            CallSkill(
                str(goal), "touch", trial.host, lambda: body.stage.time_s, lambda _, g=goal: g
            )
            for goal in (Perceive(("green",)), NavigateToBlock("green"), Touch("green"))
        ]
        tree = Sequence("Touch green", memory=True, children=leaves)
        while tree.status in (Status.INVALID, Status.RUNNING):
            tree.tick_once()
            trial.step()
        assert (tree.status, board.setback) == (Status.SUCCESS, None)
        assert trial.truth.touched == {"green_dumbbell"}
        assert body.stage.truth("green").tilt_rad < 0.01
