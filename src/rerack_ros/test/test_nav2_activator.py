import functools

import pytest

from rerack_core.errors import InputError

pytest.importorskip("rclpy")

from rclpy.lifecycle import LifecycleNode, TransitionCallbackReturn

from rerack_ros.nav2 import activator

pytestmark = pytest.mark.ros


class Server(LifecycleNode):
    def __init__(self, name, steps, refuses=False, **options):
        super().__init__(name, **options)
        self._steps, self._refuses = steps, refuses

    def on_configure(self, _):
        self._steps.append(f"configure {self.get_name()}")
        return TransitionCallbackReturn.SUCCESS

    def on_activate(self, _):
        self._steps.append(f"activate {self.get_name()}")
        outcomes = TransitionCallbackReturn
        return outcomes.FAILURE if self._refuses else outcomes.SUCCESS


@pytest.fixture
def activate(graph, monkeypatch):
    monkeypatch.setattr(activator, "ASK_AGAIN_S", 0.3)
    spin = functools.partial(graph.executor.spin_once, timeout_sec=0.01)
    return functools.partial(activator.activate, graph.node("activator"), spin)


def test_each_server_takes_each_step_once_though_replies_are_lost(graph, activate, monkeypatch):
    steps, lost = [], []
    for name in ("first", "second"):
        for service in graph.add(Server(name, steps, **graph.options)).services:

            def lose_the_first(reply, header, service=service, send=service.send_response):
                if service in lost:
                    send(reply, header)
                else:
                    lost.append(service)

            monkeypatch.setattr(service, "send_response", lose_the_first)
    activate(["first", "second"], 30)
    assert len(lost) == 4
    assert steps == ["configure first", "configure second", "activate first", "activate second"]


def test_a_server_that_refuses_is_named(graph, activate):
    graph.add(Server("stubborn", [], refuses=True, **graph.options))
    with pytest.raises(InputError, match="stubborn refuses to start"):
        activate(["stubborn"], 30)


def test_an_absent_server_is_named_at_the_deadline(activate):
    with pytest.raises(InputError, match=r"absent has not started in 0\.5 s"):
        activate(["absent"], 0.5)
