"""Sums the runs up as JSON, a table and a plot."""

import json
import shlex
import statistics
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from scipy.stats import binomtest

from rerack_bench.mission.runs import Case, Run
from rerack_bench.mission.sweep import FORMAT_VERSION, RESULTS_FILE
from rerack_core.files import PNG, replacing
from rerack_core.scenario import save_scenario


def write(runs: list[Run], folder: Path) -> dict[str, Any]:
    """Save report.json, report.png and each troubled run's world, and return the summary."""
    summary = _summary(runs)
    troubled = [run for run in runs if run.collisions or not (run.success and run.tree_succeeded)]
    summary["troubled"] = [
        {"reason": run.reason, "collisions": run.collisions, "replay": _replay(run, folder)}
        for run in troubled
    ]
    document = {"version": FORMAT_VERSION, **summary, "runs": [asdict(run) for run in runs]}
    with replacing(folder / "report.json", RESULTS_FILE) as scratch:
        scratch.write_text(json.dumps(document, indent=1))
    with replacing(folder / "report.png", PNG) as scratch:
        _plot(runs).savefig(scratch)
    return summary


def as_table(summary: dict[str, Any], folder: Path) -> str:
    """The summary, with the command that replays each troubled run."""

    def shown(key: str, style: str, factor: float = 1.0) -> str:
        return "none" if summary[key] is None else style.format(summary[key] * factor)

    low, high = summary["success_interval_95"]
    rows = {
        "Worlds": summary["worlds"],
        "Success": f"{summary['success_rate']:.1%} (95% interval {low:.1%} to {high:.1%})",
        "False successes": summary["false_successes"],
        "Worlds with a collision": f"{summary['collision_rate']:.1%}",
        "Recoveries": summary["recoveries"],
        "Median placement error": shown("median_placement_error_m", "{:.1f} mm", 1000),
        "Median robot time": shown("median_robot_time_s", "{:.1f} s"),
        "  over driving alone": shown("median_time_over_lower_bound", "{:.2f} times"),
        "Wall time of the missions": shown("wall_time_s", "{:.1f} s"),
        "Real-time factor": shown("real_time_factor", "{:.1f}"),
        **{f"Failed at {stage}": count for stage, count in summary["failures_by_stage"].items()},
        **{
            f"With {name}": "{succeeded} of {worlds} succeeded; it struck in {struck}".format(
                **tally
            )
            for name, tally in summary["faults"].items()
        },
    }
    lines = [f"{name:28}{value}" for name, value in rows.items()]
    for run in summary["troubled"]:
        lines += ["", f"{run['reason']}. Collisions: {run['collisions']}.", f"  {run['replay']}"]
    return "\n".join([*lines, "", f"Report and plot: {folder}"])


def _summary(runs: list[Run]) -> dict[str, Any]:
    succeeded = [run for run in runs if run.success]
    interval = binomtest(len(succeeded), len(runs)).proportion_ci(method="wilson")
    wall_time_s = sum(run.wall_time_s for run in runs)
    return {
        "worlds": len(runs),
        "success_rate": len(succeeded) / len(runs),
        "success_interval_95": [interval.low, interval.high],
        "false_successes": sum(run.tree_succeeded and not run.success for run in runs),
        "collision_rate": sum(run.collisions > 0 for run in runs) / len(runs),
        "recoveries": sum(run.recoveries for run in runs),
        "failures_by_stage": Counter(run.stage or "the verdict" for run in runs if not run.success),
        "median_placement_error_m": _median(e for run in runs for e in run.placement_errors_m),
        "median_robot_time_s": _median(run.robot_time_s for run in runs),
        "median_time_over_lower_bound": _median(
            run.robot_time_s / run.lower_bound_s for run in succeeded if run.lower_bound_s
        ),
        "wall_time_s": wall_time_s,
        "real_time_factor": sum(run.robot_time_s for run in runs) / wall_time_s,
        "faults": {
            fault: _tally([run for run in runs if run.case.fault == fault])
            for fault in sorted({run.case.fault for run in runs} - {""})
        },
    }


def _tally(runs: list[Run]) -> dict[str, int]:
    succeeded, struck = sum(run.success for run in runs), sum(run.fault_struck for run in runs)
    return {"worlds": len(runs), "succeeded": succeeded, "struck": struck}


def _median(values: Iterable[float]) -> float | None:
    listed = list(values)
    return statistics.median(listed) if listed else None


def _replay(run: Run, folder: Path) -> str:
    case = run.case
    path = folder / f"world-{case.seed}.yaml"
    save_scenario(case.scenario, path)
    given = {"--fault": case.fault, "--tree": case.tree, "--policy": case.policy}
    given |= {"--reader": case.reader} if case.reader != Case.reader else {}
    options = [word for option, value in given.items() if value for word in (option, value)]
    return shlex.join(
        ["rerack", "run", str(path), "--seed", str(case.seed), "--sim", case.sim, *options]
    )


def _plot(runs: list[Run]) -> Figure:
    figure = Figure(figsize=(10, 4), tight_layout=True)
    times, errors = figure.subplots(1, 2)
    for success, label, style in ((True, "success", "."), (False, "failure", "rx")):
        chosen = [run for run in runs if run.success == success]
        bounds, taken = [run.lower_bound_s for run in chosen], [run.robot_time_s for run in chosen]
        times.plot(bounds, taken, style, label=f"{label} ({len(chosen)})")
    times.axline((0, 0), slope=1, color="grey", linewidth=1, label="lower bound")
    times.set(xlabel="Driving alone (s)", ylabel="Robot time (s)")
    times.legend()
    errors.hist([1000 * error for run in runs for error in run.placement_errors_m], bins=30)
    errors.set(xlabel="Placement error (mm)", ylabel="Dumbbells")
    return figure
