"""`rerack gesture`: plays signs on the Shadow Hand, in a window or to a video."""

import argparse

from rerack_core.commands import Result, add_policy, handle_with, whole_number
from rerack_core.errors import InputError
from rerack_gym.frame.options import add_video
from rerack_gym.gesture.options import add_controller, add_data, add_hand


def add_options(parser: argparse.ArgumentParser) -> None:
    """Fill in the command's parser."""
    handle_with(parser, gesture)
    parser.add_argument(
        "signs", nargs="*", metavar="SIGN", help="such as yes or middle-finger (default: all)"
    )
    parser.add_argument(
        "--steps",
        type=whole_number(1),
        metavar="N",
        help="physics steps of 2 ms from one keyframe to the next (default: 200)",
    )
    add_policy(parser)
    add_data(parser, "to play directly")
    add_controller(parser)
    add_hand(parser)
    add_video(parser)


def gesture(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_gym.gesture.hand import Hand
    from rerack_skills.gesture.controller import choose_controller, find_signs
    from rerack_skills.gesture.playing import LIMIT_STEPS, STEPS, play

    steps = args.steps or STEPS
    if steps > LIMIT_STEPS:
        raise InputError(f"--steps: past the limit of {LIMIT_STEPS:,}. Give fewer.")
    controller = choose_controller(args.policy, args.data, args.controller)
    signs = find_signs(controller, args.signs or controller.signs)
    hand = Hand(args.hand)
    if args.video:
        from rerack_core.video_file import writing_video
        from rerack_gym.gesture.camera import RATE_HZ, film

        with writing_video(args.video, RATE_HZ) as add_picture:
            film(hand, play(hand, controller, signs, steps), add_picture)
    else:
        from rerack_gym.gesture.window import show

        signs = show(hand, controller, signs, steps)
    video = f" Video: {args.video}" if args.video else ""
    return Result(
        {"signs": signs, "hand_time_s": round(hand.data.time, 3)},
        f"Signed {', '.join(signs)}.{video}",
    )
