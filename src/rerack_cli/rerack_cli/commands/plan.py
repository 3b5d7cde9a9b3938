"""rerack plan"""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from rerack_core.commands import Commands, Result, add_command

if TYPE_CHECKING:
    from rerack_core.policy import Policy


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "plan", "Print the moves that a policy or Q table makes.", run)
    parser.add_argument(
        "policy",
        type=Path,
        metavar="POLICY_OR_Q_TABLE",
        help="a file from `rerack learn -o`, or a Q table as the course saves it",
    )
    parser.add_argument(
        "--check",
        type=Path,
        metavar="SCENARIO",
        help="say whether it reaches this scenario's goal, and where it goes wrong",
    )


def run(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_core.policy_files import load_policy

    return _check(args.policy, args.check) if args.check else _listing(load_policy(args.policy))


def _listing(policy: "Policy") -> Result:
    plan = policy.plan()
    text = "\n".join(f"{step}. {move}" for step, move in enumerate(plan, start=1))
    return Result({"plan": [move._asdict() for move in plan]}, text)


def _check(policy_file: Path, scenario_file: Path) -> Result:
    from rerack_core.policy_files import read_policy
    from rerack_core.scenario import load_scenario
    from rerack_sim.rewards import RewardReferee

    scenario = load_scenario(scenario_file)
    policy = read_policy(policy_file, scenario.task)
    listing, mistake = _listing(policy), RewardReferee(scenario).first_mistake(policy)
    verdict = str(mistake or "It reaches the goal, however its ties are broken.")
    data = {
        **listing.data,
        "reaches_goal": mistake is None,
        "reason": verdict,
        "mistake": mistake and {"state": mistake.state, **mistake.move._asdict()},
    }
    return Result(data, f"{listing.text}\n{verdict}", mistake is None)
