"""`rerack train gesture`: learns keyframes by cloning, or by PPO from reward."""

import argparse

from rerack_core.commands import Commands, Result, add_command, whole_number
from rerack_core.errors import InputError
from rerack_gym.frame.options import add_training_options, open_run
from rerack_gym.gesture.options import add_data, add_hand, filming_every_sign

UPDATES = {"bc": 600, "ppo": 700}
MLP_KEYFRAMES = 32  # as many as it learns well by either method
# PPO tries each keyframe 32 times or more for an update, and its inputs grow with them too.
LEAST_ROLLOUT, TRIES, LIMIT_PPO_KEYFRAMES = 1024, 32, 1000


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "gesture", "Train the hand's policy", train_gesture)
    parser.add_argument(
        "--method", choices=UPDATES, default="bc", help="cloning, or PPO (default: bc)"
    )
    add_data(parser, "to learn (default: the seven gestures)")
    parser.add_argument(
        "--reward",
        choices=("log", "inverse"),
        help="for PPO: minus the logarithm of the error (default), or the original's 1 over it",
    )
    parser.add_argument(
        "--network",
        choices=("mlp", "table"),
        help=f"(default: mlp for up to {MLP_KEYFRAMES} keyframes, and table for more)",
    )
    parser.add_argument(
        "--updates",
        type=whole_number(1),
        metavar="N",
        help=f"(default: {UPDATES['bc']} for bc, {UPDATES['ppo']} for ppo)",
    )
    add_training_options(parser)
    add_hand(parser)


def train_gesture(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_skills.gesture.keyframes import DEFAULT_FILE, load_keyframes
    from rerack_skills.gesture.policy import TASK, digest_of

    keyframes = load_keyframes(args.data or DEFAULT_FILE)
    count, is_ppo = len(keyframes.poses), args.method == "ppo"
    if args.reward and not is_ppo:
        raise InputError("--reward: cloning takes no reward. Add --method ppo.")
    if is_ppo and count > LIMIT_PPO_KEYFRAMES:
        raise InputError(
            f"{args.data}: past PPO's limit of {LIMIT_PPO_KEYFRAMES:,} keyframes. Use --method bc."
        )
    kind = args.network or ("mlp" if count <= MLP_KEYFRAMES else "table")
    updates, reward = args.updates or UPDATES[args.method], args.reward or "log"
    rollout = max(LEAST_ROLLOUT, TRIES * count)
    settings = {
        "method": args.method,
        "network": kind,
        "updates": updates,
        "keyframes": digest_of(keyframes),
        "signs": keyframes.signs,
        **({"reward": reward} if is_ppo else {}),
    }
    total, unit = (updates * rollout, "steps") if is_ppo else (updates, "updates")
    with filming_every_sign(args) as film, open_run(args, TASK, settings, total, unit) as run:
        if is_ppo:
            from rerack_gym.gesture.ppo import reinforce

            policy = reinforce(keyframes, kind, reward, rollout, run)
        else:
            from rerack_gym.gesture.cloning import clone

            policy = clone(keyframes, kind, run)
        data = run.finish(policy.network.arrays("actor"), logarithmic=["mae_rad"])
        film(policy)
    mae_rad = policy.mae_rad(keyframes)
    return Result(
        {"mae_rad": mae_rad, "keyframes": count, **data},
        f"Learned {count:,} keyframes to a mean error of {mae_rad:.2g} rad in "
        f"{data['wall_time_s']:.1f} s. Wrote {run.output}.",
    )
