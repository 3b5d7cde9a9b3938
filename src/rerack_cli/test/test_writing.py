"""Every option that writes replaces only a file of its own kind, and writes through links."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

USERS_WORK = b'{"q": "a week of work"}\n'
WORLD = """
robot: {x: 0, y: 0, yaw: 0}
dumbbells: [{color: pink, x: 0.7, y: 0}]
blocks: [{label: 5, x: 2.2, y: 0.9, yaw: 0}]
goal: {pink: 5}
"""
PACK, GESTURE = "pack boxes.csv --pallet euro", "train gesture --updates 2 --run-dir run"
WRITERS = [
    ("learn -o q_learning.py", "q_learning.py"),
    ("learn -o mine.json", "mine.json"),
    ("learn --plot mine.png", "mine.png"),
    ("learn --plot mine.svg", "mine.svg"),
    ("learn --plot mine.pdf", "mine.pdf"),
    ("tree -o mine.svg", "mine.svg"),
    (f"{PACK} -o mine.csv", "mine.csv"),
    (f"{PACK} -o mine.json", "mine.json"),
    (f"{PACK} --picture mine.png", "mine.png"),
    ("see red.png --save run", "run/red.seen.png"),
    ("calibrate red=red.png -o mine.yaml", "mine.yaml"),
    ("eval reach --episodes 1 --video mine.mp4", "mine.mp4"),
    ("eval reach --episodes 1 --video mine.mkv", "mine.mkv"),
    ("run world.yaml --record mine.mcap --overwrite", "mine.mcap"),
    pytest.param(f"{GESTURE} -o mine.npz", "mine.npz", marks=pytest.mark.extra),
    pytest.param(f"{GESTURE} --restart", "run/checkpoint.npz", marks=pytest.mark.extra),
    pytest.param(GESTURE, "run/curve.png", marks=pytest.mark.extra),
]


@pytest.fixture(autouse=True)
def inputs(rerack):
    Path("run").mkdir()
    Path("world.yaml").write_text(WORLD)
    Path("boxes.csv").write_text("length,width,height\n400,300,200\n")
    picture = np.full((240, 320, 3), 128, np.uint8)
    picture[60:180, 130:190] = (200, 10, 10)
    Image.fromarray(picture).save("red.png")


@pytest.mark.parametrize(("words", "name"), WRITERS)
def test_another_kind_of_file_is_kept(rerack, words, name):
    Path(name).write_bytes(USERS_WORK)
    status, complaint = rerack(*words.split())
    assert (status, Path(name).read_bytes()) == (2, USERS_WORK)
    assert f"{name}: exists, and is not" in complaint


@pytest.mark.parametrize(("words", "name"), WRITERS)
def test_its_own_kind_is_replaced_through_a_link(rerack, words, name):
    target = Path("target").absolute()
    Path(name).symlink_to(target)
    for _ in range(2):
        assert rerack(*words.split())[0] == 0
        assert Path(name).is_symlink()
        assert target.stat().st_size > 50


def test_an_input_is_kept_even_if_it_is_of_the_kind_being_written(rerack):
    assert rerack(*PACK.split(), "-o", "plan.csv")[0] == 0
    Path("again.csv").symlink_to("plan.csv")
    assert rerack("pack", "plan.csv", "--pallet", "euro", "-o", "again.csv")[0] == 2

    before = Path("red.png").read_bytes()
    Path("run/red.seen.png").symlink_to("../red.png")
    assert rerack("see", "red.png", "--save", "run")[0] == 0
    assert Path("red.png").read_bytes() == before


@pytest.mark.extra
def test_training_keeps_other_programs_logs_and_other_weights(rerack):
    Path("run/events.out.tfevents.1.mine").write_bytes(USERS_WORK)
    assert rerack(*GESTURE.split())[0] == 0
    assert Path("run/events.out.tfevents.1.mine").read_bytes() == USERS_WORK
    assert rerack("train", "digits", "-o", "run/policy.npz")[0] == 2
    assert rerack(*GESTURE.split(), "-o", "run/checkpoint.npz")[0] == 2


@pytest.mark.gazebo
def test_gazebos_logs_go_into_no_folder_of_other_files(rerack, monkeypatch):
    monkeypatch.setenv("RERACK_LOGS", ".")
    Path("policy.json").write_bytes(USERS_WORK)
    assert rerack("run", "world.yaml", "--sim", "gazebo")[0] == 2
    assert Path("policy.json").read_bytes() == USERS_WORK
