"""Serves the page from a thread of its own, so that no browser can hold up the robot."""

import asyncio
import errno
import json
import math
import socket
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from aiohttp import WSMsgType, web

from rerack_core.errors import InputError
from rerack_core.mission import Event
from rerack_core.orders import ORDERS, Orders
from rerack_viewer.address import Address
from rerack_viewer.diagram import draw_svg
from rerack_viewer.frames import Frames
from rerack_viewer.guard import HEADERS, Guard
from rerack_viewer.history import History

PAGE = Path(__file__).parent / "page"
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
MOST_PAGES = 50
LONGEST_REQUEST_BYTES = 16_000
FRAME_GAP_S = 0.01
QUIET_S = 2.0  # a page hears something this often, and so can tell a dead link from a calm robot
PING_S = 10.0
ANSWER_TIMEOUT_S = 5.0
THREAD_TIMEOUT_S = 30.0


class Server:
    """A context manager, and a Sink. Without `orders`, it serves a recording."""

    def __init__(self, address: Address, history: History, orders: Orders | None, title: str):
        self._history, self._orders = history, orders
        self._about = {"title": title, "is_live": orders is not None, "notice": ""}
        self._pages: set[_Page] = set()
        self._files = {path.name: path.read_bytes() for path in PAGE.glob("*.*")}
        self._socket = _listen(address)
        bound, port = self._socket.getsockname()[:2]
        try:
            self._guard = Guard(address.host, bound)
        except InputError:
            self._socket.close()
            raise
        host = socket.gethostname() if bound in ("0.0.0.0", "::") else address.host
        query = f"?token={quote(self._guard.token)}" if self._guard.token else ""
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{port}/{query}"
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="viewer", daemon=True)

    def __enter__(self) -> "Server":
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result(THREAD_TIMEOUT_S)
        # Graphviz looks for its fonts on first use. Better now than while a page waits.
        self._loop.call_soon_threadsafe(draw_svg, ((0, "sequence", "Mission"),))
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result(THREAD_TIMEOUT_S)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join(THREAD_TIMEOUT_S)
        self._loop.close()

    @property
    def open_pages(self) -> int:
        return len(self._pages)

    def add(self, time_s: float, event: Event) -> None:
        self._change(lambda: self._history.add(time_s, event))

    def warn(self, notice: str) -> None:
        self._change(lambda: self._about.update(notice=notice))

    def _change(self, make_change: Callable[[], None]) -> None:
        def change() -> None:
            make_change()
            for page in self._pages:
                page.is_stale.set()

        self._loop.call_soon_threadsafe(change)

    async def _start(self) -> None:
        app = web.Application(middlewares=[self._check], client_max_size=LONGEST_REQUEST_BYTES)
        app.router.add_get("/", self._serve_file)
        app.router.add_get("/page/{name}", self._serve_file)
        app.router.add_get("/frames", self._serve_frames)
        app.router.add_post(f"/{{order:{'|'.join(ORDERS)}}}", self._pass_order)
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        await web.SockSite(self._runner, self._socket).start()

    async def _stop(self) -> None:
        for page in list(self._pages):
            page.hang_up()
        await self._runner.cleanup()

    @web.middleware
    async def _check(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[Any]]
    ) -> Any:
        needs_token = "name" not in request.match_info  # the page's code is no secret
        if refusal := self._guard.refusal(request, needs_token=needs_token):
            raise web.HTTPForbidden(text=refusal)
        return await handler(request)

    async def _serve_file(self, request: web.Request) -> web.Response:
        name = request.match_info.get("name", "index.html")
        if name not in self._files:
            raise web.HTTPNotFound
        kind = TYPES.get(Path(name).suffix)
        return web.Response(body=self._files[name], content_type=kind, headers=HEADERS)

    async def _pass_order(self, request: web.Request) -> web.Response:
        if self._orders is None:
            raise web.HTTPConflict(text="this is a recording")
        answer = asyncio.wrap_future(self._orders.give(request.match_info["order"]))
        try:
            refusal = await asyncio.wait_for(answer, ANSWER_TIMEOUT_S)
        except asyncio.TimeoutError:
            raise web.HTTPGatewayTimeout(text=f"no answer in {ANSWER_TIMEOUT_S:g} s") from None
        return web.Response(text=refusal, status=409 if refusal else 200)

    async def _serve_frames(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._pages) >= MOST_PAGES:
            raise web.HTTPServiceUnavailable(text=f"{MOST_PAGES} pages are open already.")
        page = _Page(request, Frames(self._history), self._about)
        self._pages.add(page)
        try:
            return await page.serve()
        finally:
            self._pages.discard(page)


class _Page:
    """A page gets one frame for each request, so a slow one skips frames and nothing piles up."""

    def __init__(self, request: web.Request, frames: Frames, about: dict[str, Any]) -> None:
        self._request, self._frames, self._about = request, frames, about
        self._link = web.WebSocketResponse(
            heartbeat=PING_S, compress=False, max_msg_size=LONGEST_REQUEST_BYTES
        )
        self._wish: tuple[float | None, frozenset[int]] = None, frozenset()
        self._has_asked, self.is_stale = asyncio.Event(), asyncio.Event()
        self.is_stale.set()

    async def serve(self) -> web.WebSocketResponse:
        await self._link.prepare(self._request)
        sender = asyncio.create_task(self._send_frames())
        try:
            async for message in self._link:
                if message.type is not WSMsgType.TEXT or not self._take(message.data):
                    break
        finally:
            sender.cancel()
        return self._link

    def hang_up(self) -> None:
        """With no farewell, for which a frozen page would have to be waited for."""
        if transport := self._request.transport:
            transport.abort()

    def _take(self, text: str) -> bool:
        try:
            request = json.loads(text)
            at_s = None if request["at_s"] is None else float(request["at_s"])
            wish = at_s, frozenset(map(int, request["folded"]))
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            return False
        if wish != self._wish:
            self._wish = wish
            self.is_stale.set()
        self._has_asked.set()
        return at_s is None or math.isfinite(at_s)

    async def _send_frames(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self._has_asked.wait()
                with suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(self.is_stale.wait(), QUIET_S)
                self._has_asked.clear()
                self.is_stale.clear()
                await self._link.send_str(self._frames.next(*self._wish, self._about))
                await asyncio.sleep(FRAME_GAP_S)


def _listen(address: Address) -> socket.socket:
    """If the default port is taken, as by another viewer, any free one serves."""
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(address, family=family)
    except (OSError, OverflowError, TypeError) as error:
        if getattr(error, "errno", 0) == errno.EADDRINUSE and address.port == Address().port:
            return _listen(address._replace(port=0))
        raise InputError(
            f"cannot listen on {address.host}, port {address.port}: {error}. Give a free port, and "
            "an address of this machine."
        ) from error
