import csv
import json
from pathlib import Path

import pytest
from PIL import Image

from rerack_cli.main import main

LIST = "order,name,length,width,height,qty\n=1+1,@cmd,600,400,1500,5\nb,,400,300,200,2\n"


@pytest.fixture
def boxes(rerack):
    Path("boxes.csv").write_text(LIST)
    return "boxes.csv"


def test_pack_gives_each_orders_placements_and_what_was_left_out(rerack, boxes):
    status, data = rerack("pack", boxes, "--pallet", "euro", "--verify")
    full, light = data["orders"]
    assert (status, full["utilisation"], full["moved"], light["left_out"]) == (0, 0.75, [], [])
    assert [(box["index"], box["reason"]) for box in full["left_out"]] == [(4, "no room")]
    assert [box["index"] for box in light["placements"]] == [0, 1]
    assert {"x", "y", "z", "length", "width", "height"} < set(light["placements"][0])
    assert data["ms_per_box"] > 0


def test_the_files_hold_every_box_and_text_stays_text(rerack, boxes):
    rerack("pack", boxes, "--pallet", "euro", "-o", "plan.csv", "--picture", "plan.png")
    with Path("plan.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["status"] for row in rows] == ["packed"] * 4 + ["no room"] + ["packed"] * 2
    assert (rows[0]["order"], rows[0]["name"], rows[0]["height"]) == ("'=1+1", "'@cmd", "1500")
    with Image.open("plan.png") as picture:
        assert picture.size == (1280, 640)
    _, data = rerack("pack", boxes, "--pallet", "euro", "--pallets", 2, "-o", "plan.json")
    saved = json.loads(Path("plan.json").read_text())
    assert (saved["version"], saved["orders"]) == (1, data["orders"])
    assert [box["pallet"] for box in saved["orders"][0]["placements"]] == [0, 0, 0, 0, 1]


def test_the_text_names_the_boxes_left_out(boxes, capsys):
    assert main(["pack", boxes, "--pallet", "euro"]) == 0
    assert "Left out, no room: 4." in capsys.readouterr().out


def test_verify_fails_a_stack_that_falls(rerack):
    Path("top-heavy.csv").write_text("length,width,height\n100,100,500\n1200,800,100\n")
    status, data = rerack(
        "pack", "top-heavy.csv", "--pallet", "euro", "--stability", "none", "--verify"
    )
    assert status == 1
    assert 1 in [box["index"] for box in data["orders"][0]["moved"]]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ([], "Add --pallet"),
        (["--pallet", "big"], "'big' is no pallet"),
        (["--pallet", "euro", "-o", "boxes.csv"], "that is the box list"),
        (["--pallet", "euro", "-o", "plan.xlsx"], "end the name in .csv or .json"),
        (["--pallet", "euro", "-o", "plan.csv", "--picture", "absent/a.png"], "cannot be written"),
        (["--pallet", "euro", "--effort", 10**6], "effort"),
        (["--pallet", "euro", "--policy", "boxes.csv"], "not a whole"),
    ],
)
def test_bad_options_are_refused_and_nothing_is_written(rerack, boxes, options, complaint):
    status, message = rerack("pack", boxes, *options)
    assert (status, complaint in message) == (2, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {boxes: LIST}


def test_eval_scores_the_baselines_on_the_same_sequences(rerack):
    _, data = rerack("eval", "pallet", "--episodes", 4, "--effort", 0)
    _, plain = rerack("eval", "pallet", "--episodes", 4, "--method", "dbl", "--no-baselines")
    assert set(data["baselines"]) == {"sac", "dbl", "hm"}
    assert data["utilisation"] > data["baselines"]["dbl"] == plain["utilisation"]


@pytest.mark.extra
def test_a_trained_policy_can_be_scored_and_filmed(rerack):
    pytest.importorskip("torch")
    status, data = rerack("train", "pallet", "--setting", "1", "--method", "sac", "--steps", 30)
    assert (status, data["steps"]) == (0, 30)
    options = ("--setting", "1", "--episodes", 1, "--no-baselines", "--video", "bin.mp4")
    assert rerack("eval", "pallet", "--policy", data["policy"], *options)[1]["utilisation"] > 0
    assert Path("bin.mp4").stat().st_size > 1000


def test_training_refuses_a_learner_that_does_not_suit_the_setting(rerack):
    status, message = rerack("train", "pallet", "--setting", "original")
    assert (status, "--method sac" in message) == (2, True)
