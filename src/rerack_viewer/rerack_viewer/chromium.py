"""Headless Chromium, for the tests and the benchmark that drive the page."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rerack_core.errors import MissingPartError

VARIABLE = "RERACK_CHROMIUM"
PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = ("--disable-gpu", "--disable-quic", "--disable-background-networking")


@contextmanager
def headless_chromium() -> Iterator[Any]:
    """Gives Playwright's Browser. Raises MissingPartError."""
    try:
        from playwright.sync_api import sync_playwright
    except ModuleNotFoundError as error:
        raise MissingPartError("this needs Playwright. Run 'pip install playwright'.") from error
    names = [os.environ[VARIABLE]] if os.environ.get(VARIABLE) else PROGRAMS
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        raise MissingPartError(
            f"this needs Chromium. Run 'sudo apt install chromium', or name it in {VARIABLE}."
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)
