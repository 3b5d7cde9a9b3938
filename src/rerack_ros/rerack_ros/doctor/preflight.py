"""The doctor as the launch files run it. It leaves a file if the robot may start."""

import argparse
import signal
import sys
from contextlib import suppress
from pathlib import Path

from rerack_ros.doctor import is_healthy, report
from rerack_ros.doctor.versions import check_numpy


def main() -> None:
    """The status is 1 if a check failed. It is 0 after Ctrl-C too, which is no failure."""
    parser = argparse.ArgumentParser()
    parser.add_argument("robot", choices=("sim", "hardware"))
    parser.add_argument("wait_s", type=float)
    parser.add_argument("--compressed", action="store_true")
    parser.add_argument("--passed", type=Path, help="the file to leave")
    args, _ = parser.parse_known_args()  # launch adds ROS's arguments
    with suppress(KeyboardInterrupt):
        findings = [check_numpy()]
        if is_healthy(findings):
            from rerack_ros.doctor.probe import examine

            print(f"waiting up to {args.wait_s:g} s for the robot", flush=True)
            findings += examine(args.robot, compressed=args.compressed, wait_s=args.wait_s)
        print(report(findings), flush=True)
        if not is_healthy(findings):
            sys.exit(1)
        if args.passed:
            args.passed.touch()
    signal.signal(signal.SIGINT, signal.SIG_IGN)


if __name__ == "__main__":
    main()
