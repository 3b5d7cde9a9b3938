"""Draws a learner's curve and its Q table."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from rerack_core.files import PICTURES, replacing
from rerack_core.learning.learner import Learner
from rerack_core.learning.methods import make_learner
from rerack_core.policy import Policy
from rerack_core.task import Placed, is_reachable

CURVE_POINTS = 100
EPISODES_DRAWN = 2000
LIMIT_STATES = 125  # with more, the heat map shows only the states along the plan
LIMIT_ANNOTATED_ACTIONS = 16


def save_plot(learner: Learner, path: Path) -> None:
    """The path's suffix picks the format."""
    figure = Figure(figsize=(11 + learner.task.action_count / 9, 7.5), constrained_layout=True)
    figure.suptitle(f"{learner.settings.method} method: {learner.task}")
    grid = figure.add_gridspec(2, 2, width_ratios=(1, 1 + learner.task.action_count / 50))
    rewards = figure.add_subplot(grid[0, 0])
    _draw_rewards(rewards, learner)
    _draw_start_value(figure.add_subplot(grid[1, 0], sharex=rewards), learner)
    _draw_table(figure, figure.add_subplot(grid[:, 1]), learner.policy())
    with replacing(path, PICTURES[path.suffix.lower()]) as scratch:
        figure.savefig(scratch, dpi=110)


def _draw_rewards(axes: Axes, learner: Learner) -> None:
    rewards = np.array(learner.episode_rewards)
    # Counted from the end, so that thinning keeps the episode that settled it.
    shown = np.arange(len(rewards))[:: -(len(rewards) // EPISODES_DRAWN + 1)]
    axes.plot((shown + 1) * len(learner.task.colors), rewards[shown], "o", markersize=4)
    axes.set(title="Reward of each episode", ylabel="reward")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))


def _draw_start_value(axes: Axes, learner: Learner) -> None:
    """Recording this during the run would slow every run, so the history is gone through again."""
    again = make_learner(learner.task, learner.rules, learner.settings)
    history = zip(learner.actions, learner.rewards, strict=True)
    moves, values = [], []
    while True:
        moves.append(again.moves_tried)
        values.append(max(again.policy().values({}).values()))
        if len(again.actions) == len(learner.actions):
            break
        again.relive(islice(history, len(learner.actions) // CURVE_POINTS + 1))
    axes.step(moves, values, where="post")
    axes.set(title="Learning curve", xlabel="moves tried", ylabel="best value in the start state")


def _states_to_show(policy: Policy) -> tuple[str, list[Placed]]:
    task = policy.task
    if task.state_count > LIMIT_STATES:
        plan = policy.plan()
        return "Q table, along the plan", [dict(plan[:count]) for count in range(len(plan))]
    states = filter(is_reachable, map(task.placed, range(task.state_count)))
    return "Q table", sorted(filter(task.legal_moves, states), key=len)


def _draw_table(figure: Figure, axes: Axes, policy: Policy) -> None:
    task = policy.task
    title, states = _states_to_show(policy)
    table = np.full((len(states), task.action_count), np.nan)
    for row, placed in enumerate(states):
        for move, value in policy.values(placed).items():
            table[row, task.action(move)] = value
    colors = colormaps["viridis"].with_extremes(bad="0.9")
    top = max(np.nanmax(table), 1.0)
    image = axes.imshow(table, cmap=colors, aspect="auto", vmin=min(np.nanmin(table), 0), vmax=top)
    figure.colorbar(image, ax=axes, label="value (grey: illegal)")
    if task.action_count <= LIMIT_ANNOTATED_ACTIONS:
        for row, column in np.argwhere(np.nan_to_num(table)):
            ink = "black" if table[row, column] > 0.6 * top else "white"
            text = f"{table[row, column]:.3g}" if table[row, column] >= 0.01 else "0"
            axes.text(column, row, text, color=ink, ha="center", va="center", fontsize=8)
    else:
        # The discount leaves the first rows too dark to tell their best moves apart.
        rows, columns = np.nonzero(table == np.nanmax(table, axis=1, keepdims=True))
        axes.plot(columns, rows, "o", color="white", markeredgecolor="black")
        title += " (dots: best moves)"
    moves = [_pairs([move]) for move in task.legal_moves({})]
    axes.set_xticks(range(task.action_count), moves, rotation=90, fontsize=8)
    names = [f"{task.state(placed)}: {_pairs(placed.items()) or 'start'}" for placed in states]
    axes.set_yticks(range(len(states)), names, fontsize=8)
    axes.set(title=title, xlabel="action", ylabel="state")


def _pairs(pairs: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{color} {label}" for color, label in pairs)
