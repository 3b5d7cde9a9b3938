"""`rerack train reach`: a DQN learns from pixels to touch a prop."""

import argparse
from dataclasses import asdict, replace

from rerack_core.commands import Commands, Result, add_command, whole_number
from rerack_core.errors import InputError
from rerack_gym.frame.options import add_training_options, open_run, open_video
from rerack_gym.reach.eval_command import (
    SCORED_EPISODES,
    VIDEO_RATE_HZ,
    add_variant,
    report_progress,
    variant_of,
)


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "reach", "Learn from pixels to touch a prop", train_reach)
    add_variant(parser)
    parser.add_argument(
        "--learner",
        choices=("rerack", "original"),
        default="rerack",
        help="ours, or the original's network and settings (default: rerack)",
    )
    parser.add_argument("--lstm", action="store_true", help="give our network a memory")
    parser.add_argument(
        "--episodes",
        type=whole_number(1),
        metavar="N",
        help="how many to train for (default: 100 with a fixed prop, or thousands)",
    )
    parser.add_argument(
        "--scored",
        type=whole_number(1),
        default=SCORED_EPISODES,
        metavar="N",
        help="how many unseen positions to score afterwards (default: %(default)s)",
    )
    add_training_options(parser)


def train_reach(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_gym.reach.evaluation import evaluate
    from rerack_gym.reach.settings import ORIGINAL, settings_for
    from rerack_skills.reach.policy import TASK, Policy

    variant = variant_of(args)
    settings = {"rerack": settings_for(variant, args.lstm), "original": ORIGINAL}[args.learner]
    if settings is ORIGINAL and variant.arm != "original":
        raise InputError("--learner original fits only the original arm's frames. Leave one out.")
    recipe = asdict(variant) | {"is_original": settings is ORIGINAL} | asdict(settings)
    settings = replace(settings, episodes=args.episodes or settings.episodes)
    episodes = settings.episodes
    del recipe["episodes"]  # so that a run can be extended
    with (
        open_video(args, VIDEO_RATE_HZ) as add_picture,
        open_run(args, TASK, recipe, episodes, "episodes") as run,
    ):
        from rerack_gym.reach.dqn import LEARNERS
        from rerack_gym.reach.training import train

        data = train(run, variant, LEARNERS[args.learner](settings, variant.frame_shape, args.seed))
        data |= evaluate(
            Policy.load(run.output), args.scored, args.seed, False, add_picture, report_progress
        )
    return Result(
        data,
        f"Won {data['accuracy']:.1%} of {episodes:,} episodes while learning, "
        f"in {data['wall_time_s']:.0f} s. Played greedily, it wins {data['greedy_success']:.1%} "
        f"of {data['scored_episodes']:,}. Wrote {data['policy']}.",
    )
