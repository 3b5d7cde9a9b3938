"""`rerack eval look`: a policy and the baselines, on the same episodes."""

import argparse
import sys
from typing import TYPE_CHECKING, Any

from rerack_core.commands import Commands, Result, add_command
from rerack_core.errors import InputError
from rerack_gym.frame.options import add_evaluation_options, open_video
from rerack_gym.look.train_command import RULES, add_rules

if TYPE_CHECKING:
    from rerack_gym.look.scoring import Scores

MOST_EPISODES = 100_000
COLUMNS = {
    "original": {"mean_return": ".1f", "lead": ".1f", "lead_error": ".1f", "correct": ".3f"},
    "solid": {
        "steps_to_95": ".1f",
        "lead": ".1f",
        "lead_error": ".1f",
        "reached_95": ".3f",
        "correct": ".3f",
        "collisions": ".2f",
    },
}


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "look", "Score a look policy against the baselines.", run)
    add_rules(parser)
    parser.add_argument("--targets", type=int, metavar="N", help="(default: drawn by the rules)")
    parser.add_argument("--budget", type=int, metavar="STEPS", help="(default: set by the rules)")
    parser.add_argument("--no-baselines", action="store_true", help="score the policy alone")
    add_evaluation_options(parser, episodes=2000)


def run(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from functools import partial

    from rerack_gym.look import scoring
    from rerack_gym.look.agents import BASELINES, baseline_agent, load_agent

    if args.episodes > MOST_EPISODES:
        raise InputError(f"--episodes: the limit is {MOST_EPISODES:,}. Ask for fewer.")
    version = RULES.index(args.rules)
    episodes = scoring.Episodes(version, args.episodes, args.seed, args.targets, args.budget)
    policy = load_agent(version, args.policy)
    with open_video(args, 10) as add_picture:
        scores = {"policy": scoring.play(episodes, policy)}
        if add_picture:
            scoring.film(episodes, policy, add_picture)
    for name in () if args.no_baselines else BASELINES:
        print(f"  playing {name}", file=sys.stderr)
        scores[name] = scoring.play(episodes, partial(baseline_agent, version, name))
    agents = {name: _figures(own, scores["policy"], args.rules) for name, own in scores.items()}
    data = {
        "rules": args.rules,
        "episodes": args.episodes,
        "mean_return": agents["policy"]["mean_return"],
        "baselines": {name: agents[name]["mean_return"] for name in BASELINES if name in agents},
        "agents": agents,
        "decision_ms": scoring.decision_time_ms(episodes, policy),
        "steps_per_s": scoring.steps_per_second(episodes),
    }
    return Result(data, _as_text(data))


def _figures(scores: "Scores", policy: "Scores", rules: str) -> dict[str, float]:
    """The lead is the policy's over this agent, episode by episode: in return, or in steps."""
    from rerack_gym.look.scoring import standard_error

    if rules == "original":
        leads = policy.returns - scores.returns
    else:
        leads = scores.steps_to_enough - policy.steps_to_enough
    return {
        "mean_return": float(scores.returns.mean()),
        "correct": float(scores.correct.mean()),
        "steps_to_95": float(scores.steps_to_enough.mean()),
        "reached_95": float(scores.has_enough.mean()),
        "collisions": float(scores.collisions.mean()),
        "lead": float(leads.mean()),
        "lead_error": standard_error(leads),
    }


def _as_text(data: dict[str, Any]) -> str:
    columns = COLUMNS[data["rules"]]
    lines = [" " * 9 + "".join(f"{name:>13}" for name in columns)]
    for agent, figures in data["agents"].items():
        cells = (f"{figures[name]:>13{form}}" for name, form in columns.items())
        lines.append(f"{agent:<9}{''.join(cells)}")
    lines.append(
        f"{data['episodes']:,} episodes. A decision takes {data['decision_ms']:.3f} ms, and the "
        f"environment makes {data['steps_per_s']:,.0f} steps a second."
    )
    return "\n".join(lines)
