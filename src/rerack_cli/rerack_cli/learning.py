"""The learning that comes before a mission."""

from rerack_bringup.learning import OnEpisode, learn, say
from rerack_core.learning.settings import Settings
from rerack_core.policy import Policy
from rerack_core.scenario import Scenario


def learn_policy(scenario: Scenario, seed: int, on_episode: OnEpisode | None = None) -> Policy:
    """Learn by the default method, with an account on stderr.

    Noisy rewards can, rarely, leave a wrong plan. The account says so, and the mission then fails.
    """
    lesson = learn(scenario, Settings(seed=seed), narrate=True, on_episode=on_episode)
    say(lesson.summary())
    return lesson.policy
