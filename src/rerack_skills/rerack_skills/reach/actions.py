"""What a reach policy can do, in training and in use."""

ACTIONS = 6  # two directions on each of three axes
MOST_FRAMES = 100  # in an episode


def decode(action: int) -> tuple[int, int]:
    """The axis that an action moves, and the direction: even adds and odd subtracts."""
    return action // 2, -1 if action % 2 else 1
