"""The learner's settings: the original's, and ours for each task."""

from dataclasses import dataclass, replace

from rerack_skills.reach.policy import LSTM_SIZE
from rerack_skills.reach.variant import Variant

LSTM_RUN_LENGTH = 4


@dataclass(frozen=True)
class Settings:
    """The defaults are for the fixed prop, where every lost episode counts."""

    episodes: int = 100
    lstm_size: int = 0
    discount: float = 0.8
    batch: int = 32  # runs in an update
    run_length: int = 1  # consecutive moves in a run
    updates_per_frame: float = 2.0
    learning_rates: tuple[float, float] = (1e-3, 5e-5)  # in the first episode and after the last
    target_share: float = 0.05  # how far the target network follows at each update
    replay: int = 100_000
    epsilons: tuple[float, float] = (1.0, 0.0)  # at first and in the end
    epsilon_frames: float = 40.0  # the time constant of the fall


ORIGINAL = Settings(
    lstm_size=LSTM_SIZE,
    discount=0.9,
    batch=8,
    updates_per_frame=1.0,
    learning_rates=(1e-3, 1e-3),
    replay=10_000,
    epsilons=(0.9, 0.005),
    epsilon_frames=200.0,
)
RANDOM_PROP = Settings(
    episodes=12_000,
    batch=128,
    updates_per_frame=0.5,
    target_share=0.02,
    epsilons=(0.9, 0.03),
    epsilon_frames=2000.0,
)


def settings_for(variant: Variant, lstm: bool = False) -> Settings:
    """Those of our learner."""
    settings = RANDOM_PROP if variant.prop == "random" else Settings()
    if variant.arm == "openmanipulator":
        settings = replace(settings, episodes=3000)
    if lstm:
        runs = settings.batch // LSTM_RUN_LENGTH
        settings = replace(settings, lstm_size=LSTM_SIZE, run_length=LSTM_RUN_LENGTH, batch=runs)
    return settings
