"""Learning on the robot, with a stand-in whose dumbbells the real referee judges."""

from dataclasses import replace

import pytest

from rerack_bringup.practice import Practice
from rerack_core.learning.learner import RESTART, StalledError
from rerack_core.learning.methods import episodes, make_learner
from rerack_core.learning.progress import load_progress
from rerack_core.learning.settings import Settings
from rerack_core.mission import MissionReport, Progress, TreeRow
from rerack_core.scenario import load_scenario
from rerack_core.task import RewardRules
from rerack_sim.layouts import spots_of
from rerack_sim.referee import DumbbellTruth, Referee
from rerack_sim.rewards import RewardReferee

COURSE = load_scenario()
PROUD = Progress(1.0, (TreeRow(0, "Mission", "SUCCESS", ""),), 0, "")
MISHAPS = {"toppled": {"tilt_rad": 1.5}, "astray": {"x": 9.0}, "moving": {"speed_m_s": 0.2}}


class Robot:
    """Always claims success. `mishaps` is by the count of the move."""

    def __init__(self, mishaps=()):
        self.mishaps, self.moves, self.worlds = dict(mishaps), [], []

    def __call__(self, world, policy, seed, on_verdict):
        self.worlds.append(world)
        referee = Referee(world)
        truths = {color: DumbbellTruth(p.x, p.y, 0, 0) for color, p in world.dumbbells.items()}
        for move in policy.plan():
            on_verdict(referee.verdict(truths))
            mishap = self.mishaps.pop(len(self.moves), None)
            if mishap == "interrupted":
                raise KeyboardInterrupt
            truth = DumbbellTruth(*spots_of(world, world.blocks[move.block])[0], 0, 0)
            truths[move.color] = replace(truth, **MISHAPS.get(mishap, {}))
            self.moves.append(move)
        return MissionReport(referee.verdict(truths), PROUD, 0.0)


@pytest.fixture
def practise(tmp_path):
    """Starts, or carries on from the file, and gives the learner that the file then holds."""
    path = tmp_path / "progress.json"

    def saved(scenario=COURSE):
        return load_progress(path, scenario.task, scenario.reward)

    def run(robot, scenario=COURSE, **settings):
        fresh = make_learner(scenario.task, scenario.reward, Settings(**settings))
        learner = saved(scenario) if path.exists() else fresh
        Practice(learner, scenario, robot, path, say=lambda _: None).run()
        return saved(scenario)

    run.saved = saved
    return run


def phantom_learner(scenario=COURSE, **settings):
    learner = make_learner(scenario.task, scenario.reward, Settings(**settings))
    list(episodes(learner, RewardReferee(scenario, learner.settings.seed).reward))
    return learner


@pytest.mark.parametrize("rules", [RewardRules(), RewardRules(graded=True, noise=20)])
@pytest.mark.parametrize("method", ["replay", "classic"])
def test_the_robot_makes_just_the_moves_that_the_phantom_would(practise, method, rules):
    robot, scenario = Robot(), replace(COURSE, reward=rules)
    settings = {"method": method, "seed": 3, "max_moves": 31}
    learner, expected = practise(robot, scenario, **settings), phantom_learner(scenario, **settings)
    assert (learner.actions, learner.rewards) == (expected.actions, expected.rewards)
    assert list(map(COURSE.task.action, robot.moves)) == learner.actions


def test_each_episode_has_the_props_shuffled_over_the_same_slots(practise):
    robot = Robot()
    practise(robot, method="classic", max_moves=30)
    for props in ("dumbbells", "blocks"):
        layouts = [getattr(world, props) for world in robot.worlds]
        assert all([*each.values()] == [*getattr(COURSE, props).values()] for each in layouts)
        assert len({tuple(each) for each in layouts}) > 2


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("from_the_end", [1, 2, 3])
def test_a_failed_move_towards_the_goal_is_not_held_against_it(practise, mishap, from_the_end):
    expected = phantom_learner()
    failed = expected.moves_tried - from_the_end
    learner = practise(Robot({failed: mishap}))
    assert learner.actions[: failed + 1] == [*expected.actions[:failed], RESTART]
    assert learner.episode_rewards == expected.episode_rewards
    assert dict(learner.policy().plan()) == COURSE.goal


@pytest.mark.parametrize("moves_made", [1, 2, 3, 4])
def test_an_interruption_costs_no_move(practise, moves_made):
    robot = Robot({moves_made: "interrupted"})
    with pytest.raises(KeyboardInterrupt):
        practise(robot, method="classic", max_moves=9)
    assert practise.saved().moves_tried == moves_made
    assert practise(robot).actions == phantom_learner(method="classic", max_moves=9).actions
    assert len(robot.moves) == 9


def test_a_robot_that_keeps_failing_is_stopped_with_the_cause(practise):
    with pytest.raises(StalledError, match=r"3 episodes in a row: .* is not upright"):
        practise(Robot(dict.fromkeys(range(99), "toppled")))
    assert practise.saved().actions == [RESTART] * 3
