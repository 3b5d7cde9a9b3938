from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rerack_core.evidence import QValues, Snapshot
from rerack_core.mission import Decision, Progress, Verdict
from rerack_core.orders import Orders
from rerack_core.policy import Policy
from rerack_core.props import COLORS
from rerack_core.task import Move, Task
from rerack_viewer.history import History
from rerack_viewer.panels import MOST_STATES, map_panel, values_panel
from rerack_viewer.session import Session


def history_of(events, **options):
    history = History(**options)
    for time_s, event in events:
        history.add(time_s, event)
    return history


class Log(list):
    def add(self, time_s, event):
        self.append((time_s, event))


def logged_session():
    session = Session()
    session.sinks = [Log()]
    return session, session.sinks[0]


def test_a_failure_keeps_its_reason_and_starts_a_recovery_that_ends_when_the_skill_succeeds(story):
    history = history_of(story)
    steps = [
        (step.name, step.start_s - history.zero_s, step.status, step.message, step.is_recovery)
        for step in history.steps.items
    ]
    assert steps == [
        ("1 moves", -2, "SUCCESS", "red to block 1: reward 0", False),
        ("2 moves", -1, "SUCCESS", "red to block 2: reward 100", False),
        ("Pick", 0, "FAILURE", "closed on nothing (GRASP_MISSED)", False),
        ("Pick", 2.25, "SUCCESS", "holds red", True),
        ("Place", 5, "SUCCESS", "stands", False),
    ]


def test_a_pause_interrupts_a_step_and_another_move_ends_a_recovery(make_tree):
    picking = make_tree("RUNNING", "RUNNING", "INVALID")
    trees = [
        picking,
        make_tree("INVALID", "INVALID", "INVALID", phase="paused"),
        picking,
        make_tree("RUNNING", "FAILURE", "INVALID"),
        replace(picking, decision=Decision(0, Move("blue", 1))),
        replace(picking, phase="over"),
    ]
    steps = history_of(enumerate(trees)).steps.items
    assert [(step.kind, step.end_s, step.status, step.is_recovery) for step in steps] == [
        ("skill", 1, "INVALID", False),
        ("pause", 2, "INVALID", False),
        ("skill", 3, "FAILURE", False),
        ("skill", 5, "INVALID", False),
    ]


def test_a_live_history_forgets_its_oldest_frames_but_no_step(story):
    history = history_of(story, limit=3)
    assert history.at(Snapshot, history.end_s - 2) is None
    assert history.at(Snapshot, history.end_s - 1).time_s == history.end_s - 1
    assert len(history.steps.items) == 5


def test_the_clock_gives_learning_its_time_and_runs_on_across_a_restart(make_tree):
    session, log = logged_session()
    session.tell(QValues(("red",), (1,), (), (), (), moves_tried=1))
    for number, stamp_s in enumerate((500.0, 503.0, 0.5, 2.5)):
        progress = make_tree("RUNNING", f"RUNNING:{number}", "INVALID")
        session.tell(progress, stamp_s)
        session.tell(replace(progress, robot_time_s=9.0), stamp_s)  # nothing new
    assert [time_s - log[0][0] for time_s, _ in log] == pytest.approx([0, 1, 4, 4, 6], abs=1e-5)


@given(st.lists(st.tuples(st.booleans(), st.none() | st.floats(0, 2e9))))
def test_events_of_one_kind_come_out_in_order_whatever_their_stamps(stamps):
    session, log = logged_session()
    for number, (is_verdict, stamp_s) in enumerate(stamps):
        event = Verdict(False, "", number, {}) if is_verdict else Progress(0, (), number, "")
        session.tell(event, stamp_s)
    assert len(log) == len(stamps)
    for kind in (Verdict, Progress):
        times = [time_s for time_s, event in log if isinstance(event, kind)]
        assert times == sorted(times)


def test_an_order_that_nobody_waits_for_any_more_is_not_carried_out():
    orders = Orders()
    orders.give("resume").cancel()
    orders.give("stop")
    assert [order for order, _ in orders.take()] == ["stop"]


def test_the_map_lays_returns_on_the_floor_and_the_spot_in_front_of_its_block(story):
    seen = next(event for _, event in story if hasattr(event, "belief"))
    panel = map_panel(seen, 0.0)
    assert panel["scan"] == [[1.38, 0.48], [1.21, -2.4]]  # and neither the zero nor the infinity
    assert panel["spots"] == {"2": pytest.approx((2.307, 1.099), abs=1e-3)}


def test_the_largest_task_shows_a_few_states_and_always_the_current_one():
    task = Task(tuple(COLORS), tuple(range(1, 10)))
    states = [task.state({"red": a, "blue": b}) for a in task.labels for b in task.labels if a != b]
    action = task.action(Move("green", 5))
    table = QValues.of(Policy(task, {state: {action: 7.0} for state in states}))
    panel = values_panel(table, Decision(max(states), Move("green", 5)))
    (current,) = (column for column in panel["columns"] if column["state"] == max(states))
    assert (len(panel["columns"]), current["values"][action]) == (MOST_STATES, 7.0)
    assert current["values"][task.action(Move("red", 1))] is None
    assert panel["left_out"] >= len(states) - MOST_STATES
