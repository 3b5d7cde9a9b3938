"""The sorting task as a Gymnasium environment, for those who bring their own learner."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

import rerack_config
from rerack_core.policy_files import describe_state
from rerack_core.scenario import Scenario, load_scenario
from rerack_core.task import Placed
from rerack_sim.rewards import RewardReferee

Info = dict[str, Any]


class SortEnv(gymnasium.Env[np.int64, np.int64]):
    """Put each dumbbell at its block: `rerack/Sort-v0`.

    Actions: the course's numbers, blocks x colour + block. `info["action_mask"]` and
        `action_masks()` mark the legal ones. An illegal one changes nothing and pays 0.
    Observations: the course's state number.
    Start state: 0, with no dumbbell placed.
    Rewards: 0, except on the move that places the last dumbbell. That pays 100 at the goal and 0
        elsewhere, unless the scenario's rewards are graded or noisy.
    Ending: terminates when all are placed. The registered version truncates after 100 steps.
    Arguments: `scenario`, a file or a Scenario (default: the course's); `render_mode`, "ansi".
    History: v0 is the first version.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 (Gymnasium's own field)

    def __init__(
        self,
        scenario: Scenario | Path | str = rerack_config.COURSE_SCENARIO,
        render_mode: str | None = None,
    ) -> None:
        self._scenario = (
            scenario if isinstance(scenario, Scenario) else load_scenario(Path(scenario))
        )
        self.task = self._scenario.task
        self.observation_space = Discrete(self.task.state_count)
        self.action_space = Discrete(self.task.action_count)
        self.render_mode = render_mode
        self._referee = RewardReferee(self._scenario)
        self._placed: Placed = {}

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[np.int64, Info]:
        super().reset(seed=seed)
        self._referee = RewardReferee(self._scenario, int(self.np_random.integers(2**62)))
        self._placed = {}
        return self._observation(), self._info()

    def step(self, action: np.int64 | int) -> tuple[np.int64, float, bool, bool, Info]:
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is no action. Give 0 to {self.task.action_count - 1}.")
        move, reward = self.task.move(int(action)), 0.0
        if move.is_legal(self._placed):
            self._placed = move.after(self._placed)
            reward = self._referee.reward(self._placed, len(self._placed))
        terminated = len(self._placed) == len(self.task.colors)
        return self._observation(), reward, terminated, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that sb3-contrib's MaskablePPO looks for."""
        mask = np.zeros(self.task.action_count, bool)
        mask[[self.task.action(move) for move in self.task.legal_moves(self._placed)]] = True
        return mask

    def render(self) -> Any:
        return describe_state(self.task, self._placed) if self.render_mode == "ansi" else None

    def _observation(self) -> np.int64:
        return np.int64(self.task.state(self._placed))

    def _info(self) -> Info:
        # Discrete.sample takes its mask as int8.
        return {"action_mask": self.action_masks().astype(np.int8)}
