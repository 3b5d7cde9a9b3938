"""`rerack eval pallet`: scores a planner and the baselines on the same sequences."""

import argparse

from rerack_core.commands import Commands, Result, add_command, with_progress
from rerack_gym.frame.options import add_evaluation_options, open_video
from rerack_gym.pallet.options import VIDEO_RATE_HZ, add_setting, film
from rerack_pallet.options import add_planning

BASELINES = ("sac", "dbl", "hm")


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "pallet", "Score online packing", evaluate_pallet)
    add_setting(parser)
    add_planning(parser)
    parser.add_argument("--no-baselines", action="store_true", help="score only the one planner")
    add_evaluation_options(parser, episodes=200)


def evaluate_pallet(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_gym.pallet.scoring import Benchmark
    from rerack_pallet.planners import make_planner
    from rerack_pallet.stopwatch import announcing_compilation

    benchmark = Benchmark(args.setting, args.seed, args.buffer or 1, args.lookahead or 1)
    scored = "policy" if args.policy else args.method
    planners = {scored: make_planner(args.method, args.effort, args.policy)}
    if not args.no_baselines:
        planners |= {name: make_planner(name) for name in BASELINES if name != scored}
    episodes = range(1 if args.setting == "original" else args.episodes)  # it has one sequence
    with open_video(args, VIDEO_RATE_HZ) as add_picture, announcing_compilation():
        scores = {
            name: benchmark.score(planner, with_progress(episodes, f"sequences, {name}"))
            for name, planner in planners.items()
        }
        if add_picture:
            film(benchmark.play(planners[scored], 0), add_picture)
    lines = [f"Setting {args.setting}, {len(episodes):,} sequences from seed {args.seed}:"] + [
        f"  {name:8}{score['utilisation']:7.2%} ± {score['standard_error']:.2%}"
        f"{score['boxes']:7.1f} boxes{score['ms_per_box']:8.2f} ms a box"
        for name, score in scores.items()
    ]
    data = {"setting": args.setting, "episodes": len(episodes), **scores.pop(scored)}
    baselines = {name: score["utilisation"] for name, score in scores.items()}
    return Result({**data, "baselines": baselines, "baseline_scores": scores}, "\n".join(lines))
