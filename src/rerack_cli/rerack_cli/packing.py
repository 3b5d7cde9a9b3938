"""The work of `rerack pack`: it reads, packs, verifies, writes and reports."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

from rerack_cli.commands import Result
from rerack_cli.options.pallet import with_progress
from rerack_core.errors import InputError
from rerack_core.files import PNG, FileKind, replacing
from rerack_gym.pallet.lists.from_bed_bpp import read_bed_bpp
from rerack_gym.pallet.lists.from_csv import read_csv
from rerack_gym.pallet.lists.orders import BoxList, Order
from rerack_gym.pallet.lists.plans import PLAN_FILES, WRITERS, Plan, plan_of
from rerack_gym.pallet.packing import TOO_HEAVY, Packing, pack
from rerack_gym.pallet.pallets import MILLIMETRES, NAMED_MM, named, pallet_size, rated_load_kg
from rerack_gym.pallet.planners import make_planner
from rerack_gym.pallet.rules import Rules, Size
from rerack_gym.pallet.stopwatch import Stopwatch, announcing_compilation

MOST_DRAWN = 16  # pallets
UNKNOWN_PALLET_M = 1.2  # the longer side in physics, where the unit is not known


def pack_file(args: argparse.Namespace) -> Result:
    seeing = (args.lookahead or 1, args.buffer or 1)
    rules = Rules(args.orientations, args.stability, args.on_misfit, *seeing, args.pallets)
    listed = (read_bed_bpp if args.boxes.suffix.lower() == ".json" else read_csv)(args.boxes)
    if listed.ignored:
        print(f"Columns not used: {', '.join(listed.ignored):.200}.", file=sys.stderr)
    pallets = [_pallet_for(order, listed, args) for order in listed.orders]
    limits_kg = [_max_weight_kg(order, args) for order in listed.orders]
    unit = listed.unit or ("mm" if named(args.pallet or "") else None)
    planner, stopwatch = make_planner(args.method, args.effort, args.policy), Stopwatch()
    with (
        _output(args.output, PLAN_FILES, args.boxes) as output,
        _output(args.picture, {".png": PNG}, args.boxes) as picture,
    ):
        with announcing_compilation(), stopwatch.running():
            jobs = list(zip(listed.orders, pallets, limits_kg, strict=True))
            packings = [
                pack(
                    order.boxes,
                    pallet,
                    replace(rules, max_weight=limit_kg / listed.weight_unit_kg),
                    planner,
                )
                for order, pallet, limit_kg in with_progress(jobs, "orders packed")
            ]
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
        limit_kg
        for limit_kg, packing in zip(limits_kg, packings, strict=True)
        if TOO_HEAVY in packing.left_out.values()
    }
    lines += [
        f"A pallet carries at most {kg:,g} kg. See --max-weight." for kg in sorted(reached_kg)
    ]
    lines += [f"Wrote {path}." for path in (args.output, args.picture) if path]
    stands = not any(plan.get("moved") or "unverified" in plan for plan in plans)
    return Result({"orders": plans, "ms_per_box": ms_per_box}, "\n".join(lines), stands)


def _pallet_for(order: Order, listed: BoxList, args: argparse.Namespace) -> Size:
    if not args.pallet and not named(order.pallet or ""):
        raise InputError(
            f"{args.boxes}: names no known pallet. Add --pallet with LENGTHxWIDTHxHEIGHT or one "
            f"of {', '.join(NAMED_MM)}."
        )
    return pallet_size(args.pallet or order.pallet or "", listed.unit, args.max_height)


def _max_weight_kg(order: Order, args: argparse.Namespace) -> float:
    if args.max_weight is None:
        return rated_load_kg(args.pallet or order.pallet or "")
    if order.boxes[0].weight is None:
        raise InputError(f"{args.boxes}: --max-weight needs weights. Give every box its weight.")
    return args.max_weight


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
    from rerack_gym.pallet.physics import MOVED_M, SimulationError, movements_m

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
    from rerack_gym.pallet.picture import draw_pallet, side_by_side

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
