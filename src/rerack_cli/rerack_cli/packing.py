"""The work of `rerack pack`: it reads, packs, verifies, writes and reports."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from rerack_core.commands import Result, with_progress
from rerack_core.errors import InputError
from rerack_core.files import PNG, FileKind, replacing
from rerack_pallet.lists.loading import load_boxes, pallet_for, with_weight_limit
from rerack_pallet.lists.plans import PLAN_FILES, WRITERS, Plan, plan_of
from rerack_pallet.packing import TOO_HEAVY, Packing, pack
from rerack_pallet.pallets import MILLIMETRES, named
from rerack_pallet.planners import make_planner
from rerack_pallet.rules import Rules, Size
from rerack_pallet.stopwatch import Stopwatch, announcing_compilation

MOST_DRAWN = 16  # pallets
UNKNOWN_PALLET_M = 1.2  # the longer side in physics, where the unit is not known


def pack_file(args: argparse.Namespace) -> Result:
    """It fails only if a stack that was to be verified is not shown to stand."""
    seeing = (args.lookahead or 1, args.buffer or 1)
    rules = Rules(args.orientations, args.stability, args.on_misfit, *seeing, args.pallets)
    listed = load_boxes(args.boxes)
    if listed.ignored:
        print(f"Columns not used: {', '.join(listed.ignored):.200}.", file=sys.stderr)
    try:
        jobs = [
            (
                order.boxes,
                pallet_for(order, listed, args.pallet, args.max_height),
                with_weight_limit(rules, order, listed, args.pallet, args.max_weight),
            )
            for order in listed.orders
        ]
    except InputError as error:
        raise InputError(f"{args.boxes}: {error}") from error
    unit = listed.unit or ("mm" if named(args.pallet or "") else None)
    planner, stopwatch = make_planner(args.method, args.effort, args.policy), Stopwatch()
    with (
        _output(args.output, PLAN_FILES, args.boxes) as output,
        _output(args.picture, {".png": PNG}, args.boxes) as picture,
    ):
        with announcing_compilation(), stopwatch.running():
            packings = [pack(*job, planner) for job in with_progress(jobs, "orders packed")]
        names = [order.name for order in listed.orders]
        plans = list(map(plan_of, names, packings))
        for k in with_progress(range(len(plans) if args.verify else 0), "orders verified"):
            plans[k] |= _verify(packings[k], unit)
        if output:
            WRITERS[output.suffix.lower()](output, plans)
        if picture:
            _draw(picture, names, packings)
    ms_per_box = 1000 * stopwatch.wall_s / sum(packing.decisions for packing in packings)
    # Without a file to write, a single order's placements are what the user came for.
    lines = [_describe(plan, unit, len(plans) == 1 and not output) for plan in plans]
    reached_kg = {
        own_rules.max_weight * listed.weight_unit_kg
        for (_, _, own_rules), packing in zip(jobs, packings, strict=True)
        if TOO_HEAVY in packing.left_out.values()
    }
    lines += [
        f"A pallet carries at most {kg:,g} kg. See --max-weight." for kg in sorted(reached_kg)
    ]
    lines += [f"Wrote {path}." for path in (args.output, args.picture) if path]
    stands = not any(plan.get("moved") or "unverified" in plan for plan in plans)
    return Result({"orders": plans, "ms_per_box": ms_per_box}, "\n".join(lines), stands)


@contextmanager
def _output(
    path: Path | None, kinds: Mapping[str, FileKind], source: Path
) -> Iterator[Path | None]:
    """Entered before the work, so that a bad path costs none."""
    if path is None:
        yield None
        return
    if path.suffix.lower() not in kinds:
        raise InputError(f"{path}: end the name in {' or '.join(kinds)}.")
    if path.exists() and path.samefile(source):
        raise InputError(f"{path}: that is the box list. Name another file to write.")
    with replacing(path, kinds[path.suffix.lower()]) as scratch:
        yield scratch


def _verify(packing: Packing, unit: str | None) -> Plan:
    from rerack_pallet.physics import MOVED_M, SimulationError, movements_m

    unit_m = MILLIMETRES[unit] / 1000 if unit else UNKNOWN_PALLET_M / max(packing.pallet[:2])
    moved: dict[int, float] = {}
    try:
        for packed in packing.pallets:
            moved |= movements_m(packed, packing.boxes, unit_m)
    except SimulationError as error:
        return {"unverified": str(error)}
    return {
        "moved": [{"index": k, "distance_m": far} for k, far in moved.items() if far >= MOVED_M],
        "largest_movement_m": max(moved.values(), default=0.0),
    }


def _draw(path: Path, names: Sequence[str], packings: Sequence[Packing]) -> None:
    from rerack_pallet.picture import draw_pallet, side_by_side

    pictures = (
        draw_pallet(packing.pallet, packed, f"{_title(name):.40}, pallet {k}: {len(packed)} boxes")
        for name, packing in zip(names, packings, strict=True)
        for k, packed in enumerate(packing.pallets)
    )
    side_by_side(list(islice(pictures, MOST_DRAWN))).save(path, "png", compress_level=3)
    if (count := sum(len(packing.pallets) for packing in packings)) > MOST_DRAWN:
        print(f"The picture shows the first {MOST_DRAWN} of {count:,} pallets.", file=sys.stderr)


def _title(name: str) -> str:
    return f"Order {name if name.isprintable() else repr(name)}" if name else "The list"


def _describe(plan: Plan, unit: str | None, in_full: bool) -> str:
    placed, unit = plan["placements"], f" {unit}" if unit else ""
    lines = [
        f"{_title(plan['order'])}: {len(placed)} of {len(placed) + len(plan['left_out'])} boxes "
        f"on {plan['pallets']} pallet{'s' * (plan['pallets'] > 1)} of "
        f"{Size(**plan['pallet_size'])}{unit}, {plan['utilisation']:.1%} full, "
        f"{plan['stack_height']:.10g}{unit} high."
    ]
    for box in placed if in_full else ():
        size, corner = Size(*(box[key] for key in Size._fields)), (box[key] for key in "xyz")
        on = f" on pallet {box['pallet']}" if plan["pallets"] > 1 else ""
        lines.append(f"  box {box['index']}: {size} at {', '.join(map(str, corner))}{on}")
    by_reason = defaultdict(list)
    for box in plan["left_out"]:
        by_reason[box["reason"]].append(str(box["index"]))
    lines += [f"  Left out, {reason}: {', '.join(boxes)}." for reason, boxes in by_reason.items()]
    if "unverified" in plan:
        lines.append(f"  Not verified: {plan['unverified']}.")
    elif plan.get("moved"):
        moved = (f"{box['index']} ({100 * box['distance_m']:.0f} cm)" for box in plan["moved"])
        lines.append(f"  Moved in physics: {', '.join(moved)}.")
    elif "moved" in plan:
        lines.append(
            f"  In physics no box moves more than {1000 * plan['largest_movement_m']:.2f} mm."
        )
    return "\n".join(lines)
