"""The gesture task for reinforcement learning, alone and in batches."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from rerack_core.body import Image
from rerack_skills.gesture.actuators import NAMES, Angles, targets_of
from rerack_skills.gesture.keyframes import DEFAULT_FILE, Keyframes, load_keyframes
from rerack_skills.gesture.policy import observations_of

if TYPE_CHECKING:
    from rerack_gym.gesture.camera import Camera

Indexes = NDArray[np.int64]

# Each takes the Euclidean error in radians.
REWARDS: dict[str, Callable[[Angles], Angles]] = {
    # Halving the error pays the same however small it is.
    "log": lambda error: -np.log(error + 1e-6),
    # The original's, which pays 100 for no error at all.
    "inverse": lambda error: 1 / np.where(error == 0, 0.01, error),
}


class _Rules:
    def __init__(self, data: Keyframes | Path | str, reward: str, inputs: str) -> None:
        if reward not in REWARDS:
            raise ValueError(f"no reward {reward!r}; use one of {', '.join(REWARDS)}")
        keyframes = data if isinstance(data, Keyframes) else load_keyframes(Path(data))
        self._poses, self._reward = keyframes.poses, REWARDS[reward]
        self.count = len(self._poses)
        self.observations, sizes = observations_of(keyframes.signs, inputs)
        self.observation_space = spaces.MultiDiscrete(sizes)
        self.action_space = spaces.Box(-1, 1, (len(NAMES),), np.float32)

    def reward(self, rows: Any, actions: NDArray[np.float32]) -> Angles:
        return self._reward(np.linalg.norm(targets_of(actions) - self._poses[rows], axis=-1))


class GestureEnv(gymnasium.Env[Indexes, NDArray[np.float32]]):
    """Asks for each keyframe in turn, and pays for a near answer. No physics is involved.

    Actions: the 20 actuators' targets, from -1 to 1. Their limits lie at -0.5 and 0.5.
    Observations: the sign's number and the frame's, or with `inputs="keyframe"` the keyframe's.
    Start: a random keyframe. The rest follow in the file's order, round its end.
    Rewards: minus the logarithm of the Euclidean error, or with `reward="inverse"` 1 over it.
    Ending: after every keyframe has been asked for once.
    Arguments: `data` is a gesture file. `hand` is the model's folder, needed only to render.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        data: Keyframes | Path | str = DEFAULT_FILE,
        reward: str = "log",
        inputs: str = "sign",
        render_mode: str | None = None,
        hand: Path | str | None = None,
    ) -> None:
        self._rules = rules = _Rules(data, reward, inputs)
        self.observation_space, self.action_space = rules.observation_space, rules.action_space
        self.render_mode, self._folder = render_mode, Path(hand) if hand else None
        self._camera: Camera | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Indexes, dict[str, Any]]:
        super().reset(seed=seed)
        self._row = self._first = int(self.np_random.integers(self._rules.count))
        self._targets = np.zeros(len(NAMES))
        return self._rules.observations[self._row].copy(), {}

    def step(
        self, action: NDArray[np.float32]
    ) -> tuple[Indexes, float, bool, bool, dict[str, Any]]:
        reward = float(self._rules.reward(self._row, action))
        self._targets = targets_of(action)
        self._row = (self._row + 1) % self._rules.count
        observation = self._rules.observations[self._row].copy()
        return observation, reward, self._row == self._first, False, {}

    def render(self) -> Image | None:
        """The hand, after half a second of moving towards the last action."""
        if self.render_mode is None:
            return None
        from rerack_gym.gesture.camera import Camera
        from rerack_gym.gesture.hand import Hand

        self._camera = self._camera or Camera(Hand(self._folder))
        self._camera.hand.step(self._targets, round(0.5 / self._camera.hand.step_s))
        return self._camera.picture()

    def close(self) -> None:
        if self._camera:
            self._camera.close()
        self._camera = None


class GestureVectorEnv(VectorEnv[Indexes, NDArray[np.float32], NDArray[Any]]):
    """Many GestureEnvs, stepped at once. Their episodes end together."""

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        data: Keyframes | Path | str = DEFAULT_FILE,
        reward: str = "log",
        inputs: str = "sign",
    ) -> None:
        self.num_envs, self._rules = num_envs, _Rules(data, reward, inputs)
        self.single_observation_space = self._rules.observation_space
        self.single_action_space = self._rules.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Indexes, dict[str, Any]]:
        super().reset(seed=seed)
        self._rows = self.np_random.integers(self._rules.count, size=self.num_envs)
        self._left = self._rules.count
        return self._rules.observations[self._rows], {}

    def step(
        self, actions: NDArray[np.float32]
    ) -> tuple[Indexes, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        rewards = self._rules.reward(self._rows, actions)
        self._rows, self._left = (self._rows + 1) % self._rules.count, self._left - 1
        observations, info = self._rules.observations[self._rows], {}
        ended = np.full(self.num_envs, self._left == 0)
        if self._left == 0:
            info = {"final_obs": observations, "_final_obs": ended}
            observations, _ = self.reset()
        return observations, rewards, ended, np.zeros(self.num_envs, bool), info
