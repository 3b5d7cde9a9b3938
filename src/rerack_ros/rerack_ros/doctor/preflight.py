"""The doctor as the launch files run it. Its exit status is 0 if the robot may start."""

import argparse
import sys

from rerack_ros.doctor import is_healthy, report
from rerack_ros.doctor.versions import check_numpy


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("robot", choices=("sim", "hardware"))
    parser.add_argument("wait_s", type=float)
    parser.add_argument("--compressed", action="store_true")
    args, _ = parser.parse_known_args()  # launch adds ROS's arguments
    findings = [check_numpy()]
    if is_healthy(findings):
        from rerack_ros.doctor.probe import examine

        print(f"waiting up to {args.wait_s:g} s for the robot", flush=True)
        findings += examine(args.robot, compressed=args.compressed, wait_s=args.wait_s)
    print(report(findings), flush=True)
    return 0 if is_healthy(findings) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
