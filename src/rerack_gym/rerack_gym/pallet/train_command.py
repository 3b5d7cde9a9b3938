"""`rerack train pallet`: trains a policy for online packing."""

import argparse
from typing import TYPE_CHECKING, Any

from rerack_core.commands import Commands, Result, add_command, whole_number
from rerack_core.errors import InputError
from rerack_gym.frame.options import add_training_options, open_run, open_video
from rerack_gym.pallet.options import VIDEO_RATE_HZ, add_setting, film
from rerack_pallet.options import add_buffer

if TYPE_CHECKING:
    from rerack_gym.frame.run import TrainingRun

# By learner: the default number of steps, what it is rounded up to, and what a step is.
STEPS = {
    "value": (4_000_000, 2048, "steps"),
    "sac": (40_000, 1, "steps"),
    "prices": (6000, 100, "orders"),
}
SCORED = 50  # sequences, after training


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "pallet", "Train a policy for online packing", train_pallet)
    add_setting(parser)
    parser.add_argument(
        "--method",
        choices=("learned", "sac"),
        default="learned",
        help="the strongest learner for the setting, or soft actor-critic (default: learned)",
    )
    add_buffer(parser)
    parser.add_argument(
        "--steps",
        type=whole_number(1),
        metavar="N",
        help="boxes to place, or orders for the real setting "
        "(default: 4,000,000; 40,000 for sac; 6,000 orders)",
    )
    add_training_options(parser)


def train_pallet(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_gym.pallet.scoring import Benchmark
    from rerack_pallet.planners import make_planner
    from rerack_pallet.task import TASK

    settings = _settings(args)
    default, multiple, unit = STEPS[settings["method"]]
    total = -(-(args.steps or default) // multiple) * multiple
    with open_video(args, VIDEO_RATE_HZ) as add_picture:
        with open_run(args, TASK, settings, total, unit) as run:
            data = run.finish(_train(run, **settings))
        benchmark = Benchmark(args.setting, args.seed, settings["buffer"])
        planner = make_planner(effort=0, policy=run.output)
        score = benchmark.score(planner, range(SCORED))
        if add_picture:
            film(benchmark.play(planner, 0), add_picture)
    return Result(
        {**data, unit: total, **score},
        f"Trained on {total:,} {unit} in {data['wall_time_s']:.0f} s. Wrote {run.output}.\n"
        f"Without search it fills {score['utilisation']:.1%} over {SCORED} unseen sequences.",
    )


def _settings(args: argparse.Namespace) -> dict[str, Any]:
    from rerack_pallet.rules import Rules

    method = "sac" if args.method == "sac" else "prices" if args.setting == "real" else "value"
    if (method, args.setting) == ("value", "original"):
        raise InputError(
            "--setting original: only soft actor-critic trains on it. Add --method sac."
        )
    if (method, args.setting) == ("sac", "real"):
        raise InputError("--setting real: soft actor-critic needs a grid. Leave out --method.")
    if args.buffer > 1 and method != "value":
        raise InputError("--buffer: only the learned method of settings 1 to 3 trains with one.")
    setting = int(args.setting) if args.setting.isdecimal() else args.setting
    return {"method": method, "setting": setting, "buffer": Rules(buffer=args.buffer or 1).buffer}


def _train(run: "TrainingRun", method: str, setting: Any, buffer: int) -> dict[str, Any]:
    if method == "prices":
        from rerack_gym.pallet.price_training import train_prices

        return train_prices(run)
    if method == "sac":
        from rerack_gym.pallet.env import PalletEnv
        from rerack_gym.pallet.sac_training import train_sac

        return train_sac(run, PalletEnv(setting))
    from rerack_gym.pallet.value_training import train_value

    return train_value(run, setting, buffer)
