import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rerack_config
from rerack_core.errors import InputError
from rerack_core.geometry import Pose
from rerack_core.props import COLORS, LABELS
from rerack_core.scenario import Obstacle, Scenario, load_scenario, save_scenario
from rerack_core.task import RewardRules

COURSE = rerack_config.COURSE_SCENARIO.read_text()


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("scenario") / "mine.yaml"


def load(file, text):
    file.write_bytes(text.encode() if isinstance(text, str) else text)
    return load_scenario(file)


def test_the_default_scenario_is_the_courses():
    scenario = load_scenario()
    assert scenario.goal == {"red": 3, "green": 1, "blue": 2}
    assert scenario.dumbbells["red"] == Pose(1.0635, -0.5, 0)
    assert scenario.blocks[3] == Pose(-2.4, 2, 0)
    assert scenario.reward == RewardRules(graded=False, noise=0)


@pytest.mark.parametrize(
    "text",
    [
        COURSE.upper(),
        "\ufeff" + COURSE.replace("\n", "\r\n"),
        COURSE.encode("utf-16"),
        "---\n" + COURSE.replace("\n", "  \n\n"),
        COURSE.replace("color", "colour"),
        COURSE.replace("obstacles: []", "obstacles:"),
        COURSE.replace("label: 1", 'label: "1"').replace("red: 3", "red: 3.0"),
        COURSE.replace("-2.4", "\N{MINUS SIGN}2.4"),
        COURSE.replace("- {label: 1", "- &first {label: 1").replace(
            "label: 2, x: -2.4", "<<: *first, label: 2"
        ),
    ],
    ids=["capitals", "windows", "utf-16", "spaced", "colour", "blank", "quoted", "minus", "merge"],
)
def test_other_spellings_give_the_same_scenario(file, text):
    assert load(file, text) == load_scenario()


@pytest.mark.parametrize(
    ("old", "new", "place", "remedy"),
    [
        ("color: blue", "color: teal", "line 5 (dumbbells[1].color)", "Use one of red"),
        ("color: blue", "color: red", "line 5 (dumbbells[1].color)", "its own colour"),
        ("label: 2", "label: 1", "line 9 (blocks[1].label)", "its own label"),
        ("label: 2", "label: 10", "line 9 (blocks[1].label)", "whole number from 1 to 9"),
        ("label: 2", "label: 2.5", "line 9 (blocks[1].label)", "whole number from 1 to 9"),
        ("y: -2,", "y: -0.5,", "line 9 (blocks[1]): block 2 overlaps block 1", "apart"),
        ("x: 1.0635, y: 0}", "x: 0, y: 0}", "(dumbbells[1]): the blue dumbbell overlaps", "apart"),
        ("[]", "[{x: -2, y: 0, size: [1, 1, 1]}]", "line 11 (obstacles[0])", "apart"),
        ("[]", "[{x: 5, y: 0, size: [1, 1]}]", "line 11 (obstacles[0].size)", "Give 3"),
        ("red: 3", "red: 4", "line 12 (goal.red): there is no block 4", "one of 1, 2, 3"),
        ("red: 3", "red: 1", "line 12 (goal.green)", "its own block"),
        ("red: 3, ", "", "line 12 (goal): 'red' is missing", "Add it"),
        ("red: 3", "red: 3, cyan: 3", "line 12 (goal): unknown key 'cyan'", "Use red"),
        ("  - {label: 3, x: -2.4, y: 2, yaw: 0}\n", "", "line 8 (blocks)", "each one a block"),
        ("y: -0.5", "y: -0,5", "line 4 (dumbbells[0])", "not a comma"),
        ("y: -0.5", "y: 50 cm", "line 4 (dumbbells[0].y)", "no unit"),
        ("y: -0.5", "y: .nan", "line 4 (dumbbells[0].y)", "Give a number"),
        ("y: 2, yaw: 0", "y: 2, yaw: 90", "line 10 (blocks[2].yaw)", "Give radians: 1.5708"),
        ("goal:", "light: 1\nlight: 2\ngoal:", "line 13", "Remove one"),
        ("goal:", "reward: {noise: -1}\ngoal:", "line 12 (reward.noise)", "from 0 to 50"),
        ("goal:", "reward: {graded: maybe}\ngoal:", "line 12 (reward.graded)", "true, false"),
        ("goal:", "version: 2\nwalls: []\ngoal:", "line 12 (version)", "Upgrade"),
        ("robot: {", "robot: &me {<<: *me, ", "line 2 (robot)", "Write the keys out"),
        ("blue: 2}", "blue: 2", "line 13", "Check the brackets"),
        ("  - {label: 1", "\t- {label: 1", "line 8", "indent with spaces"),
        ("dumbbells:", "dumbbells:" + "\n  - {}" * 5, "line 4 (dumbbells)", "Give 1 to 7"),
    ],
)
def test_a_bad_scenario_gets_one_message_with_file_place_and_remedy(file, old, new, place, remedy):
    with pytest.raises(InputError) as refusal:
        load(file, COURSE.replace(old, new))
    message = str(refusal.value)
    assert message.startswith(str(file))
    assert place in message
    assert remedy in message
    assert "\n" not in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (b"\x89PNG\0", "not a text"),
        ("- " * 30_000, "nested"),
        ("#" * 70_000, "limit"),
    ],
    ids=["empty", "binary", "nested", "large"],
)
def test_a_file_that_is_no_scenario_is_refused(file, content, cause):
    with pytest.raises(InputError, match=cause):
        load(file, content)


@st.composite
def scenarios(draw):
    colors = draw(st.lists(st.sampled_from(list(COLORS)), min_size=1, unique=True))
    labels = draw(st.permutations(LABELS))[: draw(st.integers(len(colors), len(LABELS)))]

    def pose_near(x, y):
        offset = st.floats(-0.2, 0.2)
        return Pose(x + draw(offset), y + draw(offset), draw(st.floats(-math.pi, math.pi)))

    return Scenario(
        robot=pose_near(0, 0),
        dumbbells={color: pose_near(2, i) for i, color in enumerate(colors)},
        blocks={label: pose_near(-3, 2 * i) for i, label in enumerate(labels)},
        goal=dict(zip(colors, labels, strict=False)),
        obstacles=(Obstacle(pose_near(5, 0), (0.3, 0.2, 0.4)),),
        light=draw(st.floats(0, 3)),
        reward=RewardRules(draw(st.booleans()), draw(st.floats(0, 50))),
        tagged=draw(st.frozensets(st.sampled_from(labels))),
    )


@given(scenarios())
def test_a_saved_scenario_loads_whole(file, scenario):
    file.unlink(missing_ok=True)
    save_scenario(scenario, file)
    assert load_scenario(file) == scenario


def test_a_reward_option_may_be_given_alone(file):
    expected = replace(load_scenario(), reward=RewardRules(noise=20))
    assert load(file, COURSE + "reward: {noise: 20}") == expected


@given(
    st.integers(0, len(COURSE)), st.integers(0, 8), st.text("{}[]:,-&*!?<'\"\n 1e.²", max_size=4)
)
def test_a_damaged_scenario_loads_or_is_refused_by_name(file, start, length, inserted):
    try:
        outcome = load(file, COURSE[:start] + inserted + COURSE[start + length :])
    except InputError as error:
        outcome = str(error)
    if isinstance(outcome, str):
        assert outcome.startswith(str(file))
    else:
        assert outcome.goal.keys() == outcome.dumbbells.keys()
