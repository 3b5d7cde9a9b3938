import http.client
import socket
from urllib.parse import urlsplit

import pytest

from rerack_core.errors import InputError
from rerack_core.orders import Orders
from rerack_viewer import guard, server
from rerack_viewer.address import Address
from rerack_viewer.history import History

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


class Obedient(Orders):
    def __init__(self):
        super().__init__()
        self.given = []

    def give(self, order):
        answer = super().give(order)
        self.given.append(order)
        answer.set_result("the mission is running" if order == "resume" else "")
        return answer


def serving(orders=None, port=0):
    return server.Server(Address(port=port), History(), orders, "test")


def ask(viewer, method, path, **headers):
    link = http.client.HTTPConnection("127.0.0.1", urlsplit(viewer.url).port, timeout=30)
    link.request(method, path, headers=headers)
    response = link.getresponse()
    link.close()
    return response.status


def test_orders_reach_the_mission_and_a_refusal_comes_back():
    orders = Obedient()
    with serving(orders) as viewer:
        own = viewer.url.rstrip("/")
        assert own.startswith("http://127.0.0.1:")
        statuses = [ask(viewer, "POST", f"/{order}", Origin=own) for order in ("stop", "resume")]
        assert statuses == [200, 409]
        assert (ask(viewer, "GET", "/stop"), ask(viewer, "POST", "/start")) == (405, 404)
        assert ask(viewer, "GET", "/page/..%2Fserver.py") == 404
        assert ask(viewer, "GET", "/", Host="localhost:9000") == 200  # as through ssh -L
    assert orders.given == ["stop", "resume"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "other.example"},
        {"Host": "other.example:80", "Origin": "http://other.example:80"},
        {"Host": "localhost.other.example"},
        {"Host": "192.0.2.1"},
        {"Host": ""},
    ],
)
def test_other_origins_and_host_names_can_neither_command_nor_watch(headers):
    orders = Obedient()
    with serving(orders) as viewer:
        assert ask(viewer, "POST", "/stop", **headers) == 403
        assert ask(viewer, "GET", "/frames", **UPGRADE, **headers) == 403
        assert ask(viewer, "GET", "/frames", **UPGRADE) == 101
    assert not orders.given


@pytest.fixture
def as_if_public(monkeypatch):
    """The guard of a server on every interface, on a socket that stays on loopback."""
    monkeypatch.setattr(server, "Guard", lambda *_: guard.Guard("0.0.0.0", "0.0.0.0"))


def test_off_loopback_everything_but_the_code_needs_the_token(as_if_public):
    orders = Obedient()
    with serving(orders) as viewer:
        token = f"?{urlsplit(viewer.url).query}"
        for query in ("", "?token=", "?token=%C3%A9", token[:-1]):
            assert ask(viewer, "GET", f"/{query}") == 403
            assert ask(viewer, "POST", f"/pause{query}") == 403
            assert ask(viewer, "GET", f"/frames{query}", **UPGRADE) == 403
        assert ask(viewer, "POST", f"/pause{token}", Host="other.example") == 403
        assert ask(viewer, "POST", f"/stop{token}", Host="192.0.2.1:8642") == 200
        assert ask(viewer, "GET", "/page/main.js") == 200
    assert orders.given == ["stop"]


@pytest.mark.browser
def test_the_page_passes_its_token_on(as_if_public, page, monkeypatch, make_tree):
    from playwright.sync_api import expect

    monkeypatch.setenv("RERACK_TOKEN", "a long secret & more")
    with serving(Obedient()) as viewer:
        viewer.add(0.0, make_tree("INVALID", "INVALID", "INVALID", phase="paused"))
        page.goto(viewer.url)
        page.click("#resume")
        expect(page.locator("#notice")).to_have_text("Could not resume: the mission is running.")


def test_a_short_token_is_refused(as_if_public, monkeypatch):
    monkeypatch.setenv("RERACK_TOKEN", "1234")
    with pytest.raises(InputError, match="too easy to guess"):
        serving()


def test_an_order_that_is_not_answered_in_time_is_withdrawn(monkeypatch):
    monkeypatch.setattr(server, "ANSWER_TIMEOUT_S", 0.05)
    orders = Orders()
    with serving(orders) as viewer:
        assert ask(viewer, "POST", "/resume") == 504
    assert not list(orders.take())


def test_a_port_that_is_taken_is_named_unless_it_is_the_default(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(InputError, match=f"port {port}"):
            serving(port=port)
        monkeypatch.setattr(server, "Address", lambda: Address(port=port))
        with serving(port=port) as viewer:
            assert ask(viewer, "GET", "/") == 200
