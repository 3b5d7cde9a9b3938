"""rerack learn"""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from rerack_core.commands import Commands, Result, add_command, add_scenario, add_seed
from rerack_core.errors import InputError
from rerack_core.learning.settings import METHODS, Settings

if TYPE_CHECKING:
    from rerack_bringup.learning import Lesson
    from rerack_core.scenario import Scenario

# Each setting's meaning, and the one method that it applies to.
TUNING = {
    "gamma": ("discount for each move", None),
    "max_moves": ("give up after this many moves", None),
    "confidence": ("with noisy rewards, stop when this sure of the plan", "replay"),
    "alpha": ("learning rate", "classic"),
    "patience": ("stop after this many moves without a change", "classic"),
    "tolerance": ("a change of this much or less counts as none", "classic"),
}
ROBOTS = ("embedded", "gazebo")
PROGRESS_FILE = Path("learning-progress.json")


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "learn", "Learn from reward where each dumbbell belongs.", run)
    add_scenario(parser)
    parser.add_argument(
        "--method",
        choices=METHODS,
        default=Settings.method,
        help="replay wastes no move; classic is the course's original (default: replay)",
    )
    parser.add_argument(
        "--sim",
        choices=("phantom", "ros", *ROBOTS),
        default="phantom",
        help="what makes the moves: a phantom robot in this process or over ROS 2, or the robot "
        "in MuJoCo or Gazebo (default: phantom)",
    )
    parser.add_argument(
        "--progress",
        type=Path,
        metavar="FILE",
        help=f"where a robot saves each move, and resumes from (default: {PROGRESS_FILE})",
    )
    add_seed(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="POLICY", help="save the policy")
    parser.add_argument(
        "--export",
        type=Path,
        metavar="FOLDER",
        help="save the course's q_matrix.csv, action_matrix.txt, states.txt and actions.txt",
    )
    parser.add_argument(
        "--plot",
        type=Path,
        nargs="?",
        const=Path("learning.png"),
        metavar="FILE",
        help="save a learning curve and a heat map of the table (FILE: learning.png)",
    )
    tuning = parser.add_argument_group("settings")
    for name, (meaning, method) in TUNING.items():
        default = getattr(Settings, name)
        tuning.add_argument(
            _option(name),
            type=type(default),
            metavar="N" if isinstance(default, int) else "X",
            help=f"{f'{method}: ' if method else ''}{meaning} (default: {default})",
        )


def run(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_core.course.export import check_exportable, export_course_files
    from rerack_core.policy import save_policy
    from rerack_core.scenario import load_scenario

    settings, scenario = _settings(args), load_scenario(args.scenario)
    progress_file = _progress_file(args)
    _check_outputs(args)
    if args.export:
        check_exportable(scenario.task, args.export)
    lesson = _learn(scenario, settings, args.sim, progress_file)
    lines = [lesson.summary()]
    if not lesson.succeeded:
        lines.append(f"No policy is saved. {lesson.remedy()}")
    if lesson.succeeded and args.output:
        save_policy(lesson.policy, args.output)
        lines.append(f"Saved the policy in {args.output}.")
    if lesson.succeeded and args.export:
        export_course_files(lesson.policy, args.export)
        lines.append(f"Saved the course's files in {args.export}.")
    if args.plot:
        from rerack_cli.learning_plot import save_plot

        save_plot(lesson.learner, args.plot)
        lines.append(f"Saved the plot in {args.plot}.")
    if lesson.succeeded and progress_file:
        progress_file.resolve().unlink()  # last, and so that the next run learns afresh
    data = {
        "success": lesson.succeeded,
        "reason": lesson.summary(),
        "method": settings.method,
        "moves_tried": lesson.learner.moves_tried,
        "episodes": len(lesson.learner.episode_rewards),
        "confidence": lesson.learner.confidence,
        "wall_time_s": lesson.wall_time_s,
        "plan": [move._asdict() for move in lesson.policy.plan()] if lesson.succeeded else [],
    }
    return Result(data, "\n".join(lines), lesson.succeeded)


def _learn(
    scenario: "Scenario", settings: Settings, sim: str, progress_file: Path | None
) -> "Lesson":
    from rerack_bringup.learning import learn, learn_by_ros

    if progress_file:
        from rerack_bringup.robot_learning import learn_on_robot

        return learn_on_robot(scenario, settings, sim, progress_file)
    if sim == "ros":
        return learn_by_ros(scenario, settings)
    return learn(scenario, settings, narrate=True)


def _progress_file(args: argparse.Namespace) -> Path | None:
    """A robot always has one, and a phantom never."""
    if args.sim not in ROBOTS:
        if args.progress:
            raise InputError("--progress is for learning on a robot. Add --sim embedded or gazebo.")
        return None
    path = args.progress or PROGRESS_FILE
    if any(path.resolve() == other.resolve() for other in (args.output, args.plot) if other):
        raise InputError(f"{path}: this holds the progress. Name another file to write.")
    return path


def _option(setting: str) -> str:
    return f"--{setting.replace('_', '-')}"


def _settings(args: argparse.Namespace) -> Settings:
    given = {name: value for name in TUNING if (value := getattr(args, name)) is not None}
    for name in given:
        if (method := TUNING[name][1]) not in (None, args.method):
            raise InputError(f"{_option(name)} applies to one method only. Add --method {method}.")
    try:
        return Settings(method=args.method, seed=args.seed, **given)
    except ValueError as error:
        raise InputError(f"{error}.") from error


def _check_outputs(args: argparse.Namespace) -> None:
    """Before learning, so that a slip costs neither a long run nor a file."""
    from rerack_core.files import PICTURES, check_writable
    from rerack_core.policy import POLICY

    for path in filter(None, (args.output, args.plot)):
        if path.exists() and path.samefile(args.scenario):
            raise InputError(f"{path}: this is the scenario. Name another file to write.")
    if args.output and args.plot and args.output.resolve() == args.plot.resolve():
        raise InputError(f"{args.plot}: this is to hold the policy. Name another for the plot.")
    if args.plot:
        if args.plot.suffix.lower() not in PICTURES:
            raise InputError(f"{args.plot}: end the plot's name in one of {', '.join(PICTURES)}.")
        check_writable(args.plot, PICTURES[args.plot.suffix.lower()])
    if args.output and args.output.suffix.lower() in (".csv", ".txt", ".yaml", ".yml"):
        raise InputError(
            f"{args.output}: a policy is JSON. End its name in .json, or use --export FOLDER "
            "for the course's Q table."
        )
    if args.output:
        check_writable(args.output, POLICY.kind)
