import gymnasium
import numpy as np
import pytest

from rerack_skills.gesture.actuators import MIDDLE, RANGE
from rerack_skills.gesture.keyframes import Keyframes

NAME = "rerack/Gesture-v0"
THREE = Keyframes({"a": 1, "b": 2}, MIDDLE + np.outer([0, 0.3, -0.4], np.eye(20)[9]))


@pytest.mark.parametrize(
    ("reward", "expected"),
    [("inverse", [100, 1 / 0.3, 1 / 0.4]), ("log", -np.log([1e-6, 0.3, 0.4]))],
)
def test_an_episode_asks_for_each_keyframe_and_pays_by_its_error(reward, expected):
    env = gymnasium.make(NAME, data=THREE, reward=reward)
    (observation, _), paid, ended = env.reset(seed=0), {}, False
    while not ended:
        asked = tuple(observation)
        observation, paid[asked], ended, _, _ = env.step(np.zeros(20, np.float32))
    assert [paid[key] for key in ((0, 0), (1, 0), (1, 1))] == pytest.approx(expected, abs=1e-4)


def test_a_batch_pays_for_each_ones_own_keyframe_and_starts_again():
    envs = gymnasium.make_vec(NAME, 16, data=THREE, reward="inverse", inputs="keyframe")
    observations, _ = envs.reset(seed=0)
    assert set(observations[:, 0]) == {0, 1, 2}
    for step in range(1, 7):
        right = (THREE.poses[observations[:, 0]] - MIDDLE) / RANGE
        observations, rewards, ended, _, info = envs.step(right + 0.5 * np.eye(20)[0] / RANGE)
        assert rewards == pytest.approx(2)
        assert ended.all() == ("final_obs" in info) == (step % 3 == 0)
