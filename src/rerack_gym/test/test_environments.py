import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import rerack_gym  # noqa: F401

NAMES = sorted(name for name, spec in gymnasium.registry.items() if spec.namespace == "rerack")


def history(name, seed):
    with gymnasium.make(name) as env:
        env.action_space.seed(seed)
        events = [env.reset(seed=seed)]
        for _ in range(30):
            events.append(env.step(env.action_space.sample()))
            if any(events[-1][2:4]):
                events.append(env.reset())
    return events


@pytest.mark.parametrize("name", NAMES)
def test_an_environment_passes_gymnasiums_checker_and_repeats_under_a_seed(name):
    with gymnasium.make(name) as env:
        # Drawing is each task's to test: the hand's needs a model that may be absent.
        check_env(env.unwrapped, skip_render_check=True)
    assert data_equivalence(history(name, 1), history(name, 1), exact=True)
    assert not data_equivalence(history(name, 1), history(name, 2), exact=True)
