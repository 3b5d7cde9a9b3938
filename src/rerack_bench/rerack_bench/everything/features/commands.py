"""What users reach only as a command."""

from functools import partial

import numpy as np

from rerack_bench.everything.feature import BASELINE, Command, Feature, Given
from rerack_skills.gesture.keyframes import DEFAULT_FILE

PYTHON_ALONE = Command(lambda _: ["pass"], program=("-c",))


def _training(task: str, option: str, baseline: list[str], *more: object) -> dict[str, Command]:
    def words(method: list[str], given: Given) -> list[object]:
        amount = "gestures.csv" if option == "--data" else given.size
        return ["train", task, option, amount, "--seed", given.seed, "--restart", *method, *more]

    return {"command": Command(partial(words, [])), BASELINE: Command(partial(words, baseline))}


def _write_gestures(given: Given) -> None:
    """Each is a mixture of our keyframes, which keeps it within the limits."""
    rng = np.random.default_rng(given.seed)
    header, *rows = DEFAULT_FILE.read_text().splitlines()
    poses = np.array([row.split(",")[2:] for row in rows], float)
    mixed = rng.dirichlet([0.2] * len(poses), given.size) @ poses
    lines = [f"sign {k},0,{','.join(f'{x:.4f}' for x in pose)}" for k, pose in enumerate(mixed)]
    (given.folder / "gestures.csv").write_text("\n".join([header, *lines]))


FEATURES = {
    "help": Feature(
        "", 0, {"command": Command(lambda _: ["--help"]), BASELINE: PYTHON_ALONE}, "Python's start"
    ),
    "tree": Feature(
        "", 0, {"command": Command(lambda _: ["tree"]), BASELINE: PYTHON_ALONE}, "Python's start"
    ),
    "train-reach": Feature(
        "episodes",
        5,
        _training("reach", "--episodes", ["--learner", "original"]),
        "the original's DQN",
    ),
    "train-gesture": Feature(
        "keyframes",
        3,
        _training("gesture", "--data", ["--method", "ppo"]),
        "PPO",
        _write_gestures,
    ),
    "train-look": Feature(
        "steps", 32_768, _training("look", "--steps", ["--method", "sac"]), "SAC"
    ),
    "train-pallet": Feature(
        "boxes", 2048, _training("pallet", "--steps", ["--method", "sac"]), "SAC"
    ),
}
