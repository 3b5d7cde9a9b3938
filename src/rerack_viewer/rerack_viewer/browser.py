"""Opens the page for the user, and waits while they look at it."""

import os
import sys
import threading
import time
import webbrowser

from rerack_viewer.server import Server

OPENING_S = 15.0
RELOAD_S = 3.0
POLL_S = 0.1


def open_page(url: str) -> bool:
    """False where there is no screen."""
    has_screen = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    if has_screen:  # in a thread, because some browsers return only when they are closed
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    return has_screen


def wait_until_open(server: Server) -> None:
    """Give the browser a moment to load the page."""
    deadline = time.monotonic() + OPENING_S
    while not server.open_pages and time.monotonic() < deadline:
        time.sleep(POLL_S)


def wait_until_closed(server: Server) -> None:
    """Until the last page has been gone for longer than a reload takes."""
    seen_s = time.monotonic()
    while time.monotonic() - seen_s < RELOAD_S:
        time.sleep(POLL_S)
        seen_s = time.monotonic() if server.open_pages else seen_s
