"""The second version's rules, and the agents under them."""

import math
from functools import partial

import numpy as np
import pytest

from rerack_gym.look.agents import Coder, baseline_agent, load_agent
from rerack_gym.look.scoring import Episodes, play
from rerack_gym.look.solid import rules
from rerack_skills.look import senses
from rerack_skills.look.sight import ROBOT_RADIUS_M, line_of_sight, room_at


def facing_one(distance, count=1, cover=None, facing=math.nan, reach=4.0):
    """The robot at the origin looks along x."""
    worlds = Episodes(1, count, seed=0, targets=1).start(0, count)
    truths = worlds.truths
    truths["x"] = truths["y"] = truths["yaw"] = 0
    truths["discs"][:, :2] = (distance, 0, 0.5), cover or (50, 50, 0.1)
    truths["solids"], truths["facings"], truths["reaches"] = 2, facing, reach
    return worlds


@pytest.mark.parametrize(
    ("distance", "options", "is_read"),
    [
        (2.0, {}, True),
        (1.5, {}, False),
        (4.1, {}, False),
        (-2.0, {}, False),
        (2.5, {"cover": (1, 0, 0.3)}, False),
        (2.5, {"cover": (1, 0.6, 0.3)}, True),
        (2.0, {"facing": math.pi}, True),
        (2.0, {"facing": 0}, False),
    ],
)
def test_a_target_is_read_only_in_the_clear_in_range_and_from_its_legible_side(
    distance, options, is_read
):
    worlds, total = facing_one(distance, **options), 0
    for _ in range(10):
        worlds.step([[0, 0]])
        total += worlds.rewards[0]
    assert total == worlds.ended[0] == is_read


def test_fused_beliefs_are_calibrated_and_poor_views_do_no_harm():
    worlds, shares = facing_one(3.85, count=4000), []
    for _ in range(3):
        for _ in range(3):
            worlds.step(np.zeros((4000, 2)))
        truths = worlds.truths
        shares.append((truths["evidence"][:, 0].argmax(axis=1) == truths["classes"][:, 0]).mean())
        assert shares[-1] == pytest.approx(truths["confidences"][:, 0].mean(), abs=0.025)
    assert shares[0] < shares[1] < shares[2]


def test_a_collision_stops_the_robot_and_costs():
    worlds = facing_one(0.9)
    worlds.step([[1, 0]])
    assert (worlds.truths["x"][0], worlds.truths["collisions"][0]) == (0, 1)
    assert worlds.rewards[0] == -rules.COLLISION_COST


def test_a_post_on_the_line_of_sight_hides_its_share():
    assert line_of_sight(0, 0, 4, 0, np.array([[2, 0.2, 0.2]])) == pytest.approx((0.5, 0.2))
    assert line_of_sight(0, 0, 4, 0, np.array([[-1, 0, 0.2], [4, 0, 0.5], [6, 0, 1]]))[0] == 1


def test_full_worlds_leave_room_to_pass():
    for world in Episodes(1, 40, seed=1, targets=20).start(0, 40).truths:
        discs = world["discs"][: world["solids"]]
        assert room_at(world["x"], world["y"], discs) > ROBOT_RADIUS_M
        for k, (x, y, radius) in enumerate(discs):
            assert room_at(x, y, discs[:k]) - radius > 2 * ROBOT_RADIUS_M


def test_the_robot_computes_the_same_inputs_as_training_does():
    worlds, agent = Episodes(1, 1, seed=2, targets=8).start(0, 1), load_agent(1)(1)
    coder, memory = Coder(1, 1), np.zeros(1, senses.MEMORY)[0]
    for _ in range(40):
        worlds.step(agent(worlds.observations))
        discs, confidences = rules.unpack(worlds.observations[0])
        inputs = np.zeros(senses.INPUTS, np.float32)
        senses.remember(memory, discs, confidences, 1.0)
        senses.describe(memory, discs, confidences, inputs)
        assert inputs == pytest.approx(coder.encode(worlds.observations)[0], abs=1e-4)
    assert memory["tried"].any()


def test_the_baselines_do_the_job_and_the_shipped_policy_does_it_sooner():
    episodes = Episodes(1, 80, seed=3)
    shipped = play(episodes, load_agent(1))
    assert shipped.correct.mean() > 0.97
    for name in ("handmade", "greedy", "planner"):
        scores = play(episodes, partial(baseline_agent, 1, name))
        assert scores.correct.mean() > 0.95
        assert not scores.collisions.any()
        assert shipped.steps_to_enough.mean() < scores.steps_to_enough.mean()
