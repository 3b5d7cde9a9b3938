"""`rerack eval reach`: scores a reach policy, or the Touch skill that runs one."""

import argparse
import sys
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from rerack_core.commands import Commands, Result, add_command
from rerack_core.errors import InputError
from rerack_gym.frame.options import add_evaluation_options, open_video

if TYPE_CHECKING:
    from rerack_skills.reach.variant import Variant

SCORED_EPISODES = 500
VIDEO_RATE_HZ = 10
OPTIONS = {
    "arm": (("original", "openmanipulator"), "the original's, or our robot's"),
    "touch": (("any", "gripper"), "what must touch: any part, or the gripper's base"),
    "prop": (("fixed", "random"), "where the prop stands; on our robot, always at random"),
    "control": (("position", "velocity"), "what an action changes"),
}


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "reach", "Score a reach policy", evaluate_reach)
    add_variant(parser)
    parser.add_argument(
        "--hide-prop", action="store_true", help="make the prop invisible, to show that it looks"
    )
    parser.add_argument(
        "--skill", action="store_true", help="score the Touch skill on the embedded robot instead"
    )
    add_evaluation_options(parser, SCORED_EPISODES)


def add_variant(parser: argparse.ArgumentParser) -> None:
    """The options that choose a task."""
    for name, (choices, meaning) in OPTIONS.items():
        parser.add_argument(f"--{name}", choices=choices, help=f"{meaning} (default: {choices[0]})")


def variant_of(args: argparse.Namespace) -> "Variant":
    """The task that the options choose. Raises InputError."""
    from rerack_skills.reach.variant import ROBOT, Variant

    try:
        return replace(ROBOT if args.arm == ROBOT.arm else Variant(), **_chosen(args))
    except ValueError as error:
        raise InputError(f"{error}. Leave out --touch, --prop and --control.") from error


def report_progress(done: int, total: int) -> None:
    """On stderr, now and then."""
    if done % 50 == 0:
        print(f"  scored {done:,} of {total:,}", file=sys.stderr)


def evaluate_reach(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    if args.skill:
        return _evaluate_skill(args)
    from rerack_gym.reach.evaluation import evaluate
    from rerack_skills.reach.policy import Policy

    policy = Policy.load(args.policy) if args.policy else Policy.shipped(variant_of(args))
    for name, value in _chosen(args).items():
        if value != getattr(policy.variant, name):
            raise InputError(
                f"{args.policy}: a policy for the {policy.variant}, not for --{name} {value}. "
                "Leave that option out."
            )
    with open_video(args, VIDEO_RATE_HZ) as add_picture:
        data = evaluate(
            policy, args.episodes, args.seed, args.hide_prop, add_picture, report_progress
        )
    endings = ", ".join(f"{ending} {count}" for ending, count in data["endings"].items() if count)
    return Result(
        asdict(policy.variant) | data,
        f"The {policy.variant}: wins {data['greedy_success']:.1%} ({endings}).",
    )


def _evaluate_skill(args: argparse.Namespace) -> Result:
    from rerack_gym.reach.trials import try_skill
    from rerack_skills.reach.variant import ROBOT

    if args.policy or args.hide_prop or not _chosen(args).items() <= asdict(ROBOT).items():
        raise InputError(
            "--skill runs our robot's shipped policy as it is. "
            "Give it only --episodes, --seed and --video."
        )
    with open_video(args, VIDEO_RATE_HZ) as add_picture:
        data = try_skill(args.episodes, args.seed, add_picture, report_progress)
    return Result(
        data,
        f"Touch succeeded in {data['success_rate']:.1%} of {args.episodes:,} worlds, "
        f"with {data['false_successes']} false successes and {data['toppled']} dumbbells toppled.",
    )


def _chosen(args: argparse.Namespace) -> dict[str, str]:
    return {name: value for name in OPTIONS if (value := getattr(args, name))}
