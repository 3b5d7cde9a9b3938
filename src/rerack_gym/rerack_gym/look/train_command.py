"""`rerack train look`: trains the policy that steers to good viewpoints."""

import argparse

from rerack_core.commands import Commands, Result, add_command, whole_number
from rerack_gym.frame.options import add_training_options, open_run, open_video

RULES = ("original", "solid")
STEPS = {"ppo": 1500 * 32_768, "sac": 1_000_000}  # PPO learns after each 32,768


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "look", "Learn to steer to where targets can be read.", run)
    add_rules(parser)
    parser.add_argument("--method", choices=STEPS, default="ppo", help="(default: ppo)")
    parser.add_argument(
        "--steps",
        type=whole_number(1),
        metavar="N",
        help=f"of the environment (default: {STEPS['ppo']:,} for ppo, {STEPS['sac']:,} for sac)",
    )
    add_training_options(parser)


def add_rules(parser: argparse.ArgumentParser) -> None:
    """The option --rules."""
    parser.add_argument(
        "--rules",
        choices=RULES,
        default="original",
        help="the original's (the default), or solid targets among obstacles with fused beliefs",
    )


def run(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from functools import partial

    from rerack_gym.look.agents import trained_agent
    from rerack_gym.look.scoring import FILMED_EPISODES, Episodes, film
    from rerack_skills.look.policy import TASK

    version, settings = RULES.index(args.rules), {"rules": args.rules, "method": args.method}
    steps = args.steps or STEPS[args.method]
    with open_video(args, 10) as add_picture, open_run(args, TASK, settings, steps) as training:
        from rerack_gym.look.learners import train

        actor = train(version, args.method, training)
        data = training.finish(actor.arrays("actor"))
        if add_picture:
            episodes = Episodes(version, FILMED_EPISODES, args.seed)
            film(episodes, partial(trained_agent, version, actor), add_picture)
    last = {name: points[-1][1] for name, points in training.curves.series.items()}
    return Result(
        {**data, **last, "steps": steps},
        f"Trained for {steps:,} steps in {data['wall_time_s']:.0f} s. Wrote {data['policy']}.",
    )
