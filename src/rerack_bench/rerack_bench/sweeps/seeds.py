"""`rerack train TASK --seeds N`: one training for each seed, and the medians of their figures."""

import argparse
import hashlib
import json
import shlex
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from rerack_bench.sweeps.fingerprint import code_fingerprint
from rerack_bench.sweeps.workers import Workers
from rerack_core.commands import Result, add_workers, whole_number
from rerack_core.errors import InputError
from rerack_core.files import PNG, make_folder, read_bytes, replacing
from rerack_core.formats import Format
from rerack_core.trained_policy import TRAINED_POLICY
from rerack_gym.frame.curves import LOG_FILE, LOG_NAMES

RESULT = Format("rerack-seed-result", 1, "a seed's result")
MOST_SEEDS = 10_000
LIMIT_BYTES = 1_000_000  # of a result
BROUGHT_BACK = ("policy.npz", "curve.png", LOG_NAMES)
KINDS = {"result.json": RESULT.kind, "policy.npz": TRAINED_POLICY.kind, "curve.png": PNG}
Figures = dict[str, Any]


class Training(NamedTuple):
    """One seed's job."""

    train: Callable[[argparse.Namespace], Result]
    args: argparse.Namespace


class Trained(NamedTuple):
    """One seed's result."""

    seed: int
    figures: Figures
    files: dict[str, bytes]  # of a run that was made on another machine


def add_sweeping(parser: argparse.ArgumentParser) -> None:
    """Let a task's `train` command run for many seeds, here or on a cluster."""
    parser.add_argument(
        "--seeds",
        type=whole_number(1),
        metavar="N",
        help="train N times, with seeds from --seed on, and report the medians",
    )
    add_workers(parser)
    parser.set_defaults(handler=partial(_sweep, parser.get_default("handler")))


def _sweep(train: Callable[[argparse.Namespace], Result], args: argparse.Namespace) -> Result:
    if not (args.seeds or args.cluster):
        return train(args)
    if args.output or args.video:
        raise InputError("--seeds and --cluster write a folder a seed. Leave out -o and --video.")
    if (count := args.seeds or 1) > MOST_SEEDS:
        raise InputError(f"--seeds: the limit is {MOST_SEEDS:,}. Ask for fewer.")
    words, seeds = _without_sweeping(args.command_line), range(args.seed, args.seed + count)
    identity = _identity(words, args)
    folder = args.run_dir or Path("runs", f"{words[2]}-seeds-{identity[:8]}")
    places = {seed: make_folder(folder / f"seed{seed}", "--run-dir") for seed in seeds}
    kept = {} if args.restart else {seed: _load(places[seed], identity) for seed in seeds}
    runs = {seed: figures for seed, figures in kept.items() if figures}
    trainings = [
        Training(train, _for_seed(args, words, seed, places[seed]))
        for seed in seeds
        if seed not in runs
    ]
    for seed, figures, files in Workers.of(args).run(_train, trainings):
        place = places[seed]
        runs[seed] = figures | {"policy": str(place / "policy.npz"), "run_dir": str(place)}
        files["result.json"] = RESULT.text(identity=identity, run=runs[seed]).encode()
        for name, content in files.items():
            with replacing(place / Path(name).name, KINDS.get(name, LOG_FILE)) as scratch:
                scratch.write_bytes(content)
        print(f"[{len(runs)}/{count}] seed {seed} is trained", file=sys.stderr)
    return _report([{"seed": seed, **runs[seed]} for seed in seeds], folder)


def _without_sweeping(command_line: str) -> list[str]:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for option in ("--seed", "--seeds", "--jobs", "--cluster", "--run-dir"):
        parser.add_argument(option)
    for option in ("--restart", "--json"):
        parser.add_argument(option, action="store_true")
    return parser.parse_known_args(shlex.split(command_line))[1]


def _identity(words: list[str], args: argparse.Namespace) -> str:
    """A kept result counts only for the same command, input files and code."""
    digest = hashlib.sha256(json.dumps([words, code_fingerprint()]).encode())
    for value in vars(args).values():
        if isinstance(value, Path) and value.is_file():
            digest.update(f"{value.stat().st_size} {value.stat().st_mtime_ns}".encode())
    return digest.hexdigest()


def _for_seed(
    args: argparse.Namespace, words: list[str], seed: int, place: Path
) -> argparse.Namespace:
    options = {k: v.absolute() if isinstance(v, Path) else v for k, v in vars(args).items()}
    options |= {"seed": seed, "command_line": shlex.join([*words, "--seed", str(seed)])}
    return argparse.Namespace(**options | {"run_dir": None if args.cluster else place})


def _train(training: Training) -> Trained:
    train, args = training
    with tempfile.TemporaryDirectory() as scratch:
        args.run_dir = args.run_dir or Path(scratch)
        figures = train(args).data
        files = [path for pattern in BROUGHT_BACK for path in Path(scratch).glob(pattern)]
        return Trained(args.seed, figures, {path.name: path.read_bytes() for path in files})


def _load(place: Path, identity: str) -> Figures | None:
    if not (path := place / "result.json").exists():
        return None
    result = RESULT.parse(path, read_bytes(path, LIMIT_BYTES), "Add --restart to discard it.")
    if result.get("identity", str) != identity:
        result.fail("identity", "from another command, input or version of Rerack")
    return result.get("run", dict)


def _report(runs: list[Figures], folder: Path) -> Result:
    names = [name for name in runs[0] if all(type(run[name]) in (int, float) for run in runs)]
    columns = {name: [run[name] for run in runs] for name in names if name != "seed"}
    medians = {name: statistics.median(values) for name, values in columns.items()}
    lines = [f"{f'{len(runs)} seeds':24}{'median':>12}{'least':>12}{'most':>12}"]
    lines += [
        f"{name:24}{medians[name]:12.6g}{min(values):12.6g}{max(values):12.6g}"
        for name, values in columns.items()
    ]
    return Result({**medians, "runs": runs}, "\n".join([*lines, f"The policies are in {folder}."]))
