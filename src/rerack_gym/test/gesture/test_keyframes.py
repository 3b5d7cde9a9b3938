import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rerack_core.errors import InputError
from rerack_skills.gesture import keyframes
from rerack_skills.gesture.actuators import LOWER, NAMES, UPPER
from rerack_skills.gesture.keyframes import load_keyframes

HEADER = "sign,order," + ",".join(f"ctrl_{i}" for i in range(1, 21))


def row(sign, order, **values):
    return ",".join(map(str, [sign, order, *(values.get(name, 0) for name in NAMES)]))


CLEAN = "\n".join(
    [
        HEADER,
        row("come here", 0, FFJ3=0.5),
        row("come here", 1, FFJ0=1.125),
        row("bow", 0, WRJ1=-0.5),
    ]
)


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "signs.csv").write_bytes(text.encode(encoding))
        return load_keyframes(tmp_path / "signs.csv")

    return load


def test_the_originals_file_and_limits_are_read(shared_data):
    folder = shared_data / "shadow_hand_gestures"
    original = load_keyframes(folder / "expert_dataset.csv")
    assert sorted(original.signs) == sorted(load_keyframes().signs)
    assert original.targets("yes", 1, None)[NAMES.index("WRJ1")] == pytest.approx(0.35)
    limits = np.loadtxt(folder / "ctrl_limits.csv", delimiter=",", skiprows=1)
    assert limits[:, 1:].T.tolist() == [LOWER.tolist(), UPPER.tolist()]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace(HEADER, HEADER + "\n," + ",(rad)" * 20 + "\n# " + row("old", 0)),
        "\ufeff" + CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n"),
        "My signs,,\n\n" + CLEAN.replace("\n", "\n,,,\n") + "\n# the end\n\nMade on Monday",
        CLEAN.upper().replace(",", "\t").replace("CTRL_", " Ctrl "),
        CLEAN.replace("come here", "Come_Here").replace(",", "   "),
        CLEAN.replace(HEADER, "sign,order," + ",".join(f"lh_A_{name}" for name in NAMES)),
        CLEAN.replace(HEADER, "sign,order," + ",".join(f"ctrl_{i}" for i in range(20))),
        "\n".join(",".join(["note", *line.split(",")[::-1]]) for line in CLEAN.splitlines()),
        "\n".join(CLEAN.splitlines()[i] for i in (0, 2, 3, 0, 1)),
        CLEAN.replace("here,1", "here,2").replace("here,0", "here,1").replace("bow,0", "bow,1"),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(load, saved):
    found = load(saved)
    assert list(found.signs.items()) == [("come here", 2), ("bow", 1)]
    moved = {(i, NAMES[j]): found.poses[i, j] for i, j in np.argwhere(found.poses)}
    assert moved == {(0, "FFJ3"): 0.5, (1, "FFJ0"): 1.125, (2, "WRJ1"): -0.5}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (
            CLEAN.replace("1.125", "3.2"),
            r"line 3: in 'come here', FFJ0 \(ctrl_10\) is 3.2, outside",
        ),
        (CLEAN.replace("1.125", "nan"), r"line 3: FFJ0 \(ctrl_10\) is 'nan'"),
        (CLEAN.replace("1.125", ""), r"line 3: FFJ0 \(ctrl_10\) is empty"),
        (CLEAN.replace("1.125", "1,125"), "line 3: has 23 cells"),
        (CLEAN.replace("here,1", "here,0"), "line 3: line 2 has frame 0"),
        (CLEAN.replace("here,1", "here,2"), "line 3: 'come here' has no frame 1"),
        (CLEAN.replace("bow,0", "bow,1"), "line 4: 'bow' has no frame 0"),
        (CLEAN.replace("bow,0", "bow,0.5"), "line 4: order is 0.5"),
        (CLEAN.replace("bow", ""), "line 4: the sign is ''"),
        (CLEAN.replace("ctrl_7", "thumb"), r"line 1: there is no column for THJ1"),
        (CLEAN.replace("ctrl_20", "ctrl_20,LFJ0"), "line 1: two columns give ctrl_20"),
        (CLEAN.replace("ctrl_20", "ctrl_20,ctrl_21"), "only 20 actuators"),
        (CLEAN + "\nwave", "line 5: order is empty"),
        (HEADER, "nothing below the header"),
        (row("bow", 0), "no header row"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(load, text, complaint):
    with pytest.raises(InputError, match=rf"signs\.csv.*{complaint}"):
        load(text)


def test_other_encodings_and_too_many_rows_are_refused(load, monkeypatch):
    for encoding in ("utf-16", "cp1252"):
        with pytest.raises(InputError, match="UTF-8"):
            load(CLEAN.replace("bow", "olé"), encoding)
    monkeypatch.setattr(keyframes, "LIMIT_ROWS", 2)
    with pytest.raises(InputError, match="line 4: past the limit of 2 rows"):
        load(CLEAN)


def test_a_rounded_limit_is_that_limit(load):
    assert load(f"{HEADER}\n{row('claw', 0, FFJ3=1.571)}").poses.max() == 1.5708


@given(at=st.integers(0, len(CLEAN)), junk=st.text('",;\n\r#-.e1 \0é', max_size=4))
def test_any_damage_gives_keyframes_within_limits_or_a_message(tmp_path_factory, at, junk):
    path = tmp_path_factory.mktemp("damaged") / "signs.csv"
    path.write_text(CLEAN[:at] + junk + CLEAN[at + 1 :], "utf-8")
    try:
        found = load_keyframes(path)
    except InputError:
        return
    assert sum(found.signs.values()) == len(found.poses)
    assert (np.clip(found.poses, LOWER, UPPER) == found.poses).all()
