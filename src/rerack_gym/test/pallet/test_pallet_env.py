import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from rerack_gym.pallet.env import ABSENT, DISCARDED, LOADED, PENDING, PalletEnv
from rerack_pallet.planners import make_planner


@pytest.mark.parametrize("setting", [1, 2, 3])
def test_the_benchmarks_pass_gymnasiums_checker(setting):
    check_env(PalletEnv(setting), skip_render_check=True)


def test_the_original_shows_its_whole_sequence():
    env = gymnasium.make("rerack/Pallet-v0")
    seen, _ = env.reset()
    assert (seen["heights"].shape, env.action_space.n) == ((40, 48), 6 * 1920)
    assert seen["boxes"][seen["status"] == PENDING, 3].sum() / (40 * 48 * 72) == pytest.approx(
        0.3767, abs=1e-4
    )


@pytest.mark.parametrize("setting", [1, 2])
def test_random_legal_moves_make_a_legal_stack_and_pay_its_volume(check, setting):
    env, total, ended = PalletEnv(setting), 0, False
    _, info = env.reset(seed=0)
    env.action_space.seed(0)
    while not ended:
        seen, reward, ended, _, info = env.step(env.action_space.sample(info["action_mask"]))
        total += reward
        assert reward > 0
    places = [packed.placement for packed in env.packed]
    check.geometry(env.pallet, places)
    assert total == pytest.approx(info["utilisation"])
    assert total == pytest.approx(np.prod(np.array(places)[:, 3:], axis=1).sum() / 1000)
    assert seen["heights"].max() == max(place.z + place.height for place in places)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_the_mask_is_rule_b(check):
    env = PalletEnv(1, pallet=(7, 2, 9), sequence=[(3, 2, 1), (5, 2, 1), (3, 2, 3)])
    env.reset()
    env.step(0)
    assert np.flatnonzero(env.action_masks()[:14]).tolist() == [0]
    env.step(0)
    built = [packed.placement for packed in env.packed]
    stands = [check.rule_b([*built, (x, 0, 2, 3, 2, 3)], [6, 10, 18]) is not None for x in range(5)]
    assert env.action_masks()[:10:2].tolist() == stands == [True, True, False, False, False]


def test_a_planner_can_play_until_the_mask_is_empty():
    env, planner, ended = PalletEnv(3), make_planner(effort=0), False
    env.reset(seed=1)
    while not ended:
        _, reward, ended, _, _ = env.step(env.action_for(planner(env.stack, [env.item], []).place))
        assert reward > 0
    box = env.boxes[len(env.packed)]
    assert planner(env.stack, [env.stack.item(box, 2)], []) is None


@pytest.mark.parametrize(
    ("on_misfit", "status", "ended"),
    [
        ("discard", [LOADED, DISCARDED, PENDING, ABSENT], False),
        ("stop", [LOADED, DISCARDED, PENDING, ABSENT], True),
    ],
)
def test_a_box_that_fits_nowhere(on_misfit, status, ended):
    boxes = [(1, 1, 1), (9, 9, 9), (1, 1, 1)]
    env = PalletEnv(
        2, pallet=(3, 4, 5), sequence=boxes, on_misfit=on_misfit, lookahead=2, history=2
    )
    env.reset()
    seen, _, terminated, _, _ = env.step(0)
    assert (seen["status"].tolist(), terminated) == (status, ended)


def test_an_action_off_the_pallet_discards_the_box():
    env = PalletEnv()
    env.reset()
    seen, reward, ended, _, _ = env.step(40 * 48 - 1)
    assert (reward, ended, seen["status"][24], seen["heights"].max()) == (0, False, DISCARDED, 0)


def test_the_roughness_penalty():
    env = PalletEnv(2, pallet=(5, 5, 4), sequence=[(1, 1, 2)], roughness_penalty=0.5)
    env.reset()
    rms = ((16**2 + 8 * 2**2) / 25) ** 0.5
    assert env.step(12)[1] == pytest.approx(2 / 100 - 0.5 * rms / 25)


def test_the_picture_shows_a_loaded_box():
    env = PalletEnv(render_mode="rgb_array")
    env.reset()
    empty = env.render()
    env.step(0)
    assert 0.005 < (env.render() != empty).any(axis=2).mean() < 0.2


@pytest.mark.parametrize("arguments", [{"setting": 4}, {"pallet": (1.5, 2, 2)}, {"sequence": []}])
def test_bad_arguments(arguments):
    with pytest.raises(ValueError, match="Give"):
        PalletEnv(**arguments)
