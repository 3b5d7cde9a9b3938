"""`rerack pack` crushes no box and overloads no pallet."""

import subprocess
import sys
from pathlib import Path

import pytest


def pack(rerack, table, *options):
    Path("boxes.csv").write_text(table)
    status, result = rerack("pack", "boxes.csv", *options)
    return result["orders"][0] if status == 0 else result


@pytest.mark.parametrize(
    ("heading", "glasses", "bricks"),
    [
        ("fragile", "yes", "no"),
        ("Fragile (Y/N)", "Y", "N"),
        ("FRAGILE?", "fragile", ""),
        ("Do not stack", "x", ""),
        ("non-stackable", "TRUE", "FALSE"),
        ("stackable", "no", "yes"),
        ("Stackable", "no", ""),
        ("stackable", "", "x"),
        ("handling", "Keep dry; do not stack", "not fragile"),
    ],
)
@pytest.mark.parametrize("weights", [("weight", 3, 40), ("note", "", "")])
def test_nothing_rests_on_a_fragile_box(rerack, heading, glasses, bricks, weights):
    header = f"name,length,width,height,{weights[0]},{heading}\n"
    rows = (
        f"glasses,600,400,200,{weights[1]},{glasses}\n",
        f"bricks,600,400,200,{weights[2]},{bricks}\n",
    )
    order = pack(rerack, header + rows[0] + rows[1], "--pallet", "600x400x2000")
    assert [box["name"] for box in order["left_out"]] == ["bricks"]
    assert not pack(rerack, header + rows[1] + rows[0], "--pallet", "600x400x2000")["left_out"]


@pytest.mark.parametrize("stability", ["none", "stable", "firm"])
def test_a_box_that_another_carries_does_not_touch_a_fragile_one_either(rerack, stability):
    table = "l,w,h,weight,fragile\n500,400,200,9,no\n100,400,200,1,yes\n600,400,100,5,no\n"
    order = pack(rerack, table, "--pallet", "600x400x300", "--stability", stability)
    assert [box["index"] for box in order["left_out"]] == [2]


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ("l,w,h,fragile\n1,1,1,very\n", "line 2: fragile is 'very'"),
        ("l,w,h,stackable\n1,1,1,yes\n1,1,1,no\n1,1,1,\n", "line 4: stackable is empty"),
    ],
)
def test_an_unclear_mark_is_refused(rerack, table, complaint):
    assert complaint in pack(rerack, table, "--pallet", "9x9x9")


@pytest.mark.parametrize(
    ("weight", "options", "boxes", "pallets"),
    [
        ("weight\n100", "--pallet euro", 15, 1),
        ("weight (g)\n100000", "--pallet rollcontainer", 5, 1),
        ("weight (lb)\n250", "--pallet 48x40", 10, 1),
        ("weight\n100", "--pallet euro --pallets 9", 36, 3),
        ("weight\n100", "--pallet euro --max-weight 2000 --buffer 3", 20, 1),
        ("weight\n100", "--pallet 1200x800x2000", 36, 1),
        ("weight\n100", "--pallet 1200x800x2000 --max-weight 99 --pallets 9", 0, 1),
    ],
)
def test_a_pallet_carries_no_more_than_its_rated_load(rerack, weight, options, boxes, pallets):
    table = "quantity,l,w,h," + weight.replace("\n", "\n36,400,300,200,")
    order = pack(rerack, table, *options.split())
    assert (len(order["placements"]), order["pallets"]) == (boxes, pallets)
    assert {box["reason"] for box in order["left_out"]} <= {"too heavy"}


@pytest.mark.parametrize(
    ("table", "limit"),
    [("l,w,h\n1,1,1", "5"), ("l,w,h,kg\n1,1,1,1", "5"), ("l,w,h,wt\n1,1,1,1", "nan")],
)
def test_a_limit_that_cannot_be_kept_is_refused(rerack, table, limit):
    assert "weight" in pack(rerack, table, "--pallet", "euro", "--max-weight", limit)


def test_it_packs_where_numba_can_keep_no_cache(tmp_path):
    # Permissions do not bind root, so Numba is told that it cannot write to any of its places.
    program = (
        "import sys, numba.core.caching as caching, rerack_cli.main as cli\n"
        "def refuse(self): raise PermissionError\n"
        "caching._CacheLocator.ensure_cache_path = refuse\n"
        "sys.exit(cli.main(['pack', 'boxes.csv', '--pallet', 'euro']))"
    )
    (tmp_path / "boxes.csv").write_text("l,w,h\n400,300,200\n")
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert (done.returncode, b"1 of 1 boxes" in done.stdout) == (0, True), done.stderr
