from pathlib import Path

import numpy as np
import pytest

import rerack
import rerack_config


def test_a_whole_mission_is_one_call(small):
    report = rerack.run(small, seed=1)
    assert (report.verdict.success, report.progress.succeeded) == (True, True)


def test_learning_finds_the_goal_and_a_policy_for_another_task_is_refused(small):
    course = rerack.load_scenario()
    policy = rerack.learn(course, method="classic")
    assert dict(policy.plan()) == course.goal
    with pytest.raises(rerack.InputError, match="the policy is for"):
        rerack.run(small, policy)
    with pytest.raises(rerack.InputError, match="limit of"):
        rerack.learn(course, max_moves=1)


def test_seeing_takes_a_file_or_an_array():
    face = rerack_config.ROOT / "textures/3.png"
    assert [found.label for found in rerack.see(str(face))] == ["3"]
    assert rerack.see(np.full((48, 64, 3), 128, np.uint8)) == []


def test_packing_takes_sizes_or_a_file(tmp_path):
    Path(path := tmp_path / "boxes.csv").write_text("order,l,w,h,qty\na,6,4,2,3\nb,1,1,1,1\n")
    listed = rerack.pack([(6, 4, 2)] * 3, "12x4x4")
    assert listed.utilisation == 0.75
    assert rerack.pack(path, "12x4x4", order="a").packed == listed.packed
    for boxes, words in ((path, "a, b"), ([(1, -1, 1)], "box 0"), ([], "at least one")):
        with pytest.raises(rerack.InputError, match=words):
            rerack.pack(boxes, "12x4x4")
