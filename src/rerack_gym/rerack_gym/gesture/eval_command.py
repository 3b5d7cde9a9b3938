"""`rerack eval gesture`: scores a policy or a controller against keyframes."""

import argparse

from rerack_core.commands import Commands, Result, add_command
from rerack_core.errors import InputError
from rerack_gym.frame.options import add_evaluation_options
from rerack_gym.gesture.options import add_controller, add_data, add_hand, filming_every_sign


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "gesture", "Score the hand's policy", evaluate_gesture)
    add_data(parser, "to score against (default: the seven gestures)")
    add_controller(parser)
    parser.add_argument(
        "--physics", action="store_true", help="score the pose reached too; --hand implies it"
    )
    add_hand(parser)
    add_evaluation_options(parser, episodes=3)


def evaluate_gesture(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_gym.gesture.hand import Hand
    from rerack_gym.gesture.scoring import commanded_errors, pose_errors
    from rerack_skills.gesture.controller import choose_controller
    from rerack_skills.gesture.keyframes import DEFAULT_FILE, load_keyframes
    from rerack_skills.gesture.policy import GesturePolicy, digest_of

    keyframes = load_keyframes(args.data or DEFAULT_FILE)
    controller = choose_controller(args.policy, own=args.controller)
    is_policy_for_others = isinstance(controller, GesturePolicy) and (
        controller.digest != digest_of(keyframes)
    )
    if is_policy_for_others and not args.data:
        raise InputError(f"{args.policy}: trained on other keyframes. Name them with --data.")
    errors = commanded_errors(controller, keyframes)
    data = {"mae_rad": errors.mean(), "max_rad": errors.max(), "keyframes": len(errors)}
    lines = [f"Targets: mean error {errors.mean():.2g} rad, worst {errors.max():.2g}."]
    if is_policy_for_others:
        lines.insert(0, f"The policy was trained on other keyframes than those of {args.data}.")
    with filming_every_sign(args) as film:
        if args.physics or args.hand:
            hand = Hand(args.hand)
            for key, title, player in (
                ("pose", "Pose in physics", controller),
                ("direct_pose", "With the keyframes played directly", keyframes),
            ):
                errors = pose_errors(hand, player, keyframes, args.episodes, args.seed)
                data |= {f"{key}_mae_rad": errors.mean(), f"{key}_max_rad": errors.max()}
                lines.append(f"{title}: mean {errors.mean():.4f} rad, worst {errors.max():.2f}.")
        film(controller)
    return Result(data, "\n".join(lines))
