from hypothesis import given
from hypothesis import strategies as st

from rerack_core.props import COLORS, LABELS
from rerack_core.task import Move, Task, is_reachable

COURSE = Task.of(["blue", "red", "green"], [3, 1, 2])


def test_the_numbering_at_three_by_three_is_the_courses():
    assert COURSE.state({"red": 3, "green": 1, "blue": 2}) == 39
    plan = [Move("red", 3), Move("green", 1), Move("blue", 2)]
    assert [COURSE.action(move) for move in plan] == [2, 3, 7]


def test_pink_takes_the_place_of_red():
    assert Task.of(["green", "blue", "pink"], [1, 2, 3]).action(Move("pink", 3)) == 2


def test_the_course_has_34_reachable_states_and_63_legal_moves():
    states = list(filter(is_reachable, map(COURSE.placed, range(COURSE.state_count))))
    assert len(states) == 34
    assert sum(len(COURSE.legal_moves(placed)) for placed in states) == 63


@given(
    st.sets(st.sampled_from(list(COLORS)), min_size=1),
    st.sets(st.sampled_from(LABELS), min_size=1),
    st.integers(0, 10**7),
)
def test_numbers_turn_into_states_and_moves_and_back(colors, labels, number):
    task = Task.of(colors, labels)
    state, action = number % task.state_count, number % task.action_count
    placed, move = task.placed(state), task.move(action)
    assert task.state(placed) == state
    assert task.action(move) == action
    assert move.is_legal(placed) == (move in task.legal_moves(placed))
