"""Fuzzes every reader: a damaged file is read or refused by name, and never ends in a traceback.

RERACK_FUZZ_ROUNDS asks for a longer search.
"""

import io
import json
import math
import os
import random
import re
import struct
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
import zstandard
from mcap.opcode import Opcode
from PIL import Image

import rerack_config
import rerack_skills
from rerack_bringup.learning import learn
from rerack_core.course.export import export_course_files
from rerack_core.errors import InputError
from rerack_core.learning.progress import load_progress, save_progress
from rerack_core.learning.settings import Settings
from rerack_core.policy import save_policy
from rerack_core.policy_files import load_policy
from rerack_core.prop_sizes import load_props
from rerack_core.scenario import load_scenario
from rerack_pallet.lists.from_bed_bpp import read_bed_bpp
from rerack_pallet.lists.from_csv import read_csv
from rerack_pallet.planners import make_planner
from rerack_pallet.task import SHIPPED
from rerack_skills.gesture.keyframes import load_keyframes
from rerack_skills.gesture.policy import load_gesture_policy
from rerack_skills.look.policy import load_actor
from rerack_skills.reach.policy import Policy
from rerack_skills.vision.color_ranges import load_color_ranges
from rerack_skills.vision.pictures import load_picture
from rerack_viewer.frames import Frames
from rerack_viewer.recording.reader import Recording

ROUNDS = int(os.environ.get("RERACK_FUZZ_ROUNDS", 100))
SKILLS, PARAMS = Path(rerack_skills.__path__[0]), rerack_config.ROOT / "params"
RECORDING = Path(__file__).parents[2] / "rerack_viewer/test/version-1.mcap"
COURSE = load_scenario()
BOMB_BYTES = 60_000_000
TOKEN = re.compile(rb'"[^"\n]*"|[\w.+-]+|.', re.DOTALL)
ODD_TOKENS = [
    *"0 -1 1.5 1e999 1e-999 NaN -inf 1,5 1_0 0x1 ² ٣ null true Total mm".encode().split(),
    *(b"[]", b"{}", b'""', b'"', b"[[1]]", b'"\\ud800"', b"9" * 5000, b"\xff", b"\0", b"\r", b"\n"),
    *(b"", b" ", b";", b"\t", b"#", b"&a", b"*a", b"<<", b"!!set", b"? ", b"---"),
]
BOXES = (
    "order,name,length,width,height,weight,max load,qty\nA,tea,4,3,2.5,1,9,2\nB,oil,6,4,3,2,,1\n"
)
ITEM = {"length/mm": 4, "width/mm": 3, "height/mm": 2, "weight/kg": 1.5, "sequence": 1}
ORDERS = {"7": {"item_sequence": {"1": ITEM}, "properties": {"target": "euro-pallet"}}}


def with_tokens_changed(content, rng):
    tokens = TOKEN.findall(content)
    for _ in range(rng.choice((1, 1, 2, 5))):
        at, span = rng.randrange(len(tokens)), rng.choice((0, 1, 1, 1, 3, 30))
        tokens[at : at + span] = [rng.choice(rng.choice((ODD_TOKENS, ODD_TOKENS, tokens)))]
    return b"".join(tokens)


def with_bytes_changed(content, rng):
    content = bytearray(content)
    for _ in range(rng.choice((1, 2, 8))):
        content[int(len(content) * rng.random() ** 3)] = rng.choice((0, 255, rng.randrange(256)))
    return content[: rng.choice((len(content), len(content), rng.randrange(len(content))))]


def with_an_array_changed(content, rng):
    """Changed bytes alone would never get past the archive's checksums."""
    if rng.random() < 0.2:
        return with_bytes_changed(content, rng)
    arrays = dict(np.load(io.BytesIO(content)))
    name = rng.choice(rng.choice((list(arrays), ["header.json"])))
    array = arrays.pop(name)
    if array.dtype == np.uint8:
        arrays[name] = np.frombuffer(with_tokens_changed(array.tobytes(), rng), np.uint8)
    elif rng.random() < 0.9:
        others = (array.T, array[:1], array[:0], array[None], array * math.nan, array.astype(str))
        arrays[name] = rng.choice((*others, np.array(0), array * 1e30))
    np.savez(file := io.BytesIO(), **arrays)
    return file.getvalue()


def replay(path):
    with Recording(path) as recording:
        json.loads(Frames(recording.history).next(None, frozenset(), {}))


READERS = {
    rerack_config.COURSE_SCENARIO: load_scenario,
    PARAMS / "colors.yaml": load_color_ranges,
    PARAMS / "props.yaml": load_props,
    "policy.json": load_policy,
    "q_matrix.csv": load_policy,
    "progress.json": lambda path: load_progress(path, COURSE.task, COURSE.reward),
    SKILLS / "gesture/gestures.csv": load_keyframes,
    "boxes.csv": read_csv,
    "orders.json": read_bed_bpp,
    SKILLS / "gesture/policy.npz": load_gesture_policy,
    SKILLS / "look/solid.npz": load_actor,
    SKILLS / "reach/policies/original-any-random-position.npz": Policy.load,
    SHIPPED / "setting1.npz": lambda path: make_planner(policy=path),
    SHIPPED / "real.npz": lambda path: make_planner(policy=path),
    **{f"picture.{kind}": load_picture for kind in ("png", "jpg", "bmp", "gif", "tiff", "webp")},
    RECORDING: replay,
}
DAMAGE = {
    **dict.fromkeys((".yaml", ".json", ".csv"), with_tokens_changed),
    ".npz": with_an_array_changed,
}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder, lesson = tmp_path_factory.mktemp("samples"), learn(COURSE, Settings())
    save_policy(lesson.policy, folder / "policy.json")
    export_course_files(lesson.policy, folder)
    save_progress(lesson.learner, folder / "progress.json")
    (folder / "boxes.csv").write_text(BOXES)
    (folder / "orders.json").write_text(json.dumps(ORDERS))
    picture = Image.fromarray(np.random.default_rng(0).integers(256, size=(9, 9, 3), dtype="u1"))
    for name in (name for name, read in READERS.items() if read is load_picture):
        picture.save(folder / name)
    return folder


@pytest.mark.parametrize("name", READERS, ids=lambda name: Path(name).name)
def test_a_damaged_file_is_read_or_refused_by_name(samples, tmp_path, name):
    sample, read, refusals = samples / name, READERS[name], []
    read(sample)
    path, damage = tmp_path / sample.name, DAMAGE.get(sample.suffix, with_bytes_changed)
    for seed in range(ROUNDS):
        path.write_bytes(damage(sample.read_bytes(), random.Random(seed)))
        try:
            read(path)
        except InputError as error:
            refusals.append(str(error))
    assert refusals
    assert [said for said in refusals if not said.startswith(str(path)) or len(said) > 600] == []


def with_a_swelling_chunk(stated_size):
    """Before the recording's own first chunk."""
    packer = zstandard.ZstdCompressor().compressobj(size=BOMB_BYTES)
    data = b"".join(packer.compress(bytes(BOMB_BYTES // 100)) for _ in range(100)) + packer.flush()
    body = struct.pack("<3Q2I4sQ", 0, 0, stated_size, 0, 4, b"zstd", len(data)) + data
    content, at = RECORDING.read_bytes(), 8
    while content[at] != Opcode.CHUNK:
        at += 9 + int.from_bytes(content[at + 1 : at + 9], "little")
    return content[:at] + struct.pack("<BQ", Opcode.CHUNK, len(body)) + body + content[at:]


@pytest.mark.parametrize(
    ("read", "make", "complaint"),
    [
        (read_csv, lambda: b"length,width,height" + b"\n" * 3_000_000, "mostly empty lines"),
        (read_csv, lambda: b"l,w,h" + b",x" * 5000 + b"\n1,2,3" * 5000, "20,000,000 cells"),
        (read_csv, lambda: "order,l,w,h\nMüller,1,2,3".encode("cp1252"), "line 2.*not UTF-8"),
        (read_bed_bpp, lambda: b"[" + b"[]," * 2_000_000, "2,000,000 lists and objects"),
        (replay, lambda: with_a_swelling_chunk(100), "damaged"),
        (replay, lambda: with_a_swelling_chunk(BOMB_BYTES), "damaged"),
    ],
)
def test_a_small_file_cannot_take_much_memory_or_lose_a_name(tmp_path, read, make, complaint):
    (path := tmp_path / "file").write_bytes(make())
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=complaint):
            read(path)
        assert tracemalloc.get_traced_memory()[1] < BOMB_BYTES
    finally:
        tracemalloc.stop()


def test_names_are_printed_in_a_locale_that_lacks_their_letters(tmp_path):
    (tmp_path / "boxes.csv").write_text("order,l,w,h\nZoë,1,2,3", encoding="utf-8")
    command = [sys.executable, "-m", "rerack_cli", "pack", "boxes.csv", "--pallet", "9x9x9"]
    variables = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert b"Order Zo\\xeb" in subprocess.check_output(command, cwd=tmp_path, env=variables)
