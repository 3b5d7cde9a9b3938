"""Shows the hand in a window. MuJoCo's own viewer would take the digits to hide its parts."""

import math
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import numpy as np

from rerack_core.errors import MissingPartError
from rerack_gym.gesture.camera import viewpoint
from rerack_gym.gesture.hand import Hand
from rerack_skills.gesture.controller import Controller
from rerack_skills.gesture.playing import play

# isort: split
import glfw
import mujoco

SIZE = 900, 700
RATE_HZ = 60
LONGEST_FRAME_S = 0.25  # after a longer one the hand slows down, and does not jump


def show(hand: Hand, controller: Controller, signs: Sequence[str], steps: int) -> list[str]:
    """Play the signs, then follow the keys until the window is closed. Returns all asked for."""
    with _opened() as handle:
        return _Window(handle, hand, controller, steps).run(signs)


@contextmanager
def _opened() -> Iterator[Any]:
    try:
        with warnings.catch_warnings(record=True) as problems:
            warnings.simplefilter("always")
            handle = glfw.init() and glfw.create_window(*SIZE, "rerack gesture", None, None)
        if not handle:
            cause = problems[-1].message if problems else "no cause given"
            raise MissingPartError(f"no window could be opened ({cause}). Add --video FILE.")
        glfw.make_context_current(handle)
        yield handle
    finally:
        glfw.terminate()


class _Window:
    def __init__(self, handle: Any, hand: Hand, controller: Controller, steps: int) -> None:
        self._handle, self._hand, self._controller, self._steps = handle, hand, controller, steps
        self._keyed = list(controller.signs)[:9]
        self._playing: Iterator[str] = iter(())
        self._asked: list[str] = []
        self._sign = ""
        self._camera, self._options = viewpoint(), mujoco.MjvOption()
        self._scene = mujoco.MjvScene(hand.model, 500)
        self._context = mujoco.MjrContext(hand.model, mujoco.mjtFontScale.mjFONTSCALE_150)
        self._cursor = glfw.get_cursor_pos(handle)
        glfw.set_key_callback(handle, self._on_key)
        glfw.set_cursor_pos_callback(handle, self._on_cursor)
        glfw.set_scroll_callback(handle, self._on_scroll)

    def run(self, signs: Sequence[str]) -> list[str]:
        self._start(signs)
        hand, clock_s = self._hand, time.monotonic()
        try:
            while not glfw.window_should_close(self._handle):
                now_s = time.monotonic()
                clock_s = max(clock_s, now_s - LONGEST_FRAME_S)
                due = int((now_s - clock_s) / hand.step_s)
                clock_s += due * hand.step_s
                if played := list(islice(self._playing, due)):
                    self._sign = played[-1]
                if len(played) < due:
                    hand.step(hand.targets, due - len(played))
                self._draw()
                glfw.poll_events()
                time.sleep(max(0, now_s + 1 / RATE_HZ - time.monotonic()))
        finally:
            self._context.free()
        return self._asked

    def _start(self, signs: Sequence[str]) -> None:
        self._asked += signs
        self._playing = play(self._hand, self._controller, signs, self._steps)

    def _draw(self) -> None:
        hand, everything = self._hand, mujoco.mjtCatBit.mjCAT_ALL
        area = mujoco.MjrRect(0, 0, *glfw.get_framebuffer_size(self._handle))
        mujoco.mjv_updateScene(
            hand.model, hand.data, self._options, None, self._camera, everything, self._scene
        )
        mujoco.mjr_render(area, self._scene, self._context)
        keys = "\n".join([*map(str, range(1, len(self._keyed) + 1)), "Esc"])
        names = [f"> {sign}" if sign == self._sign else sign for sign in self._keyed]
        font, corner = mujoco.mjtFont.mjFONT_NORMAL, mujoco.mjtGridPos.mjGRID_TOPLEFT
        mujoco.mjr_overlay(font, corner, area, keys, "\n".join([*names, "close"]), self._context)
        glfw.swap_buffers(self._handle)

    def _on_key(self, handle: Any, key: int, scancode: int, action: int, modifiers: int) -> None:
        if action != glfw.PRESS:
            return
        if key == glfw.KEY_ESCAPE:
            glfw.set_window_should_close(handle, True)
        for index in (key - glfw.KEY_1, key - glfw.KEY_KP_1):
            if 0 <= index < len(self._keyed):
                self._start([self._keyed[index]])

    def _on_cursor(self, handle: Any, x: float, y: float) -> None:
        (old_x, old_y), self._cursor = self._cursor, (x, y)
        height = max(glfw.get_window_size(handle)[1], 1)
        right, down, camera = (x - old_x) / height, (y - old_y) / height, self._camera
        if glfw.get_mouse_button(handle, glfw.MOUSE_BUTTON_LEFT):
            camera.azimuth -= 180 * right
            camera.elevation = min(max(camera.elevation - 180 * down, -89), 89)
        elif glfw.get_mouse_button(handle, glfw.MOUSE_BUTTON_RIGHT):
            azimuth = math.radians(camera.azimuth)
            shift = -math.sin(azimuth) * right, math.cos(azimuth) * right, down
            camera.lookat += camera.distance * np.array(shift)

    def _on_scroll(self, handle: Any, across: float, up: float) -> None:
        self._camera.distance *= 0.9**up
