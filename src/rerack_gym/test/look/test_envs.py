"""What both versions share: batches, limits, pictures and policy files."""

import gymnasium
import numpy as np
import pytest

from rerack_core.errors import InputError
from rerack_gym.look import canvas
from rerack_gym.look.agents import baseline_agent, load_agent
from rerack_gym.look.scoring import Episodes
from rerack_gym.look.versions import VERSIONS

pytestmark = pytest.mark.parametrize("version", [0, 1])


def test_an_episode_is_the_same_in_any_batch(version):
    episodes = Episodes(version, 10, seed=0, budget=50)
    together, alone = episodes.start(0, 10), episodes.start(7, 1)
    for action in np.random.default_rng(0).uniform(-1, 1, (50, 2)):
        together.step([action] * 10)
        alone.step([action])
        assert (together.observations[7] == alone.observations[0]).all()
    assert together.ended.all()


def test_the_vector_environment_restarts_an_episode_in_the_step_that_ends_it(version):
    envs = gymnasium.make_vec(f"rerack/Look-v{version}", 4, budget=2, targets=3)
    steps_left = envs.unwrapped.worlds.rules.STEPS_LEFT
    first, _ = envs.reset(seed=0)
    assert not envs.step(np.zeros((4, 2)))[2].any()
    seen, _, terminated, truncated, info = envs.step(np.zeros((4, 2)))
    assert terminated.all()
    assert not truncated.any()
    assert (info["final_obs"][:, steps_left] == 0).all()
    assert (seen[:, steps_left] == 2).all()
    assert seen in envs.observation_space
    assert (seen[:, 0] != first[:, 0]).all()


@pytest.mark.parametrize(
    "options", [{"targets": 0}, {"targets": 21}, {"targets": 2.5}, {"budget": 0}, {"budget": 1001}]
)
def test_no_targets_too_many_or_no_budget_is_refused(version, options):
    with pytest.raises(InputError, match=f"{next(iter(options))}. Give 1 to "):
        gymnasium.make(f"rerack/Look-v{version}", **options)


@pytest.mark.parametrize("actions", [[[np.nan, 0]], [[0, 0], [0, 0]], [[0]]])
def test_a_bad_action_is_refused(version, actions):
    with pytest.raises(ValueError, match="two finite numbers"):
        Episodes(version, 1, seed=0).start(0, 1).step(actions)


def test_an_agent_refuses_observations_that_it_cannot_index(version):
    seen = Episodes(version, 2, seed=0).start(0, 2).observations
    too_many = seen.copy()
    too_many[:, -1] = 99
    for agent in (load_agent(version)(2), baseline_agent(version, "handmade", 2)):
        for bad in (seen[:1], seen[:, :-1], too_many, 0 * seen):
            with pytest.raises(ValueError, match="observations"):
                agent(bad)


def test_the_picture_shows_the_robot_its_view_and_beliefs_that_change(version):
    env = gymnasium.make(f"rerack/Look-v{version}", targets=3, budget=60, render_mode="rgb_array")
    seen, _ = env.reset(seed=1)
    before, agent = env.render(), load_agent(version)(1)
    for _ in range(30):
        seen, *_ = env.step(agent(seen[None])[0])
    for color in (canvas.ROBOT, canvas.CONE):
        assert (before == color).all(axis=2).sum() > 50
    bars = np.s_[58:, canvas.FLOOR_PX :]
    assert (before[bars] != env.render()[bars]).any()


def test_the_other_versions_policy_is_refused_by_name(version):
    other = VERSIONS[1 - version]
    with pytest.raises(InputError, match=f"a policy for --rules {other.name}"):
        load_agent(version, other.shipped_policy)
