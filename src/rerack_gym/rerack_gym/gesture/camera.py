"""Pictures of the hand."""

from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import islice

from rerack_core.body import Image
from rerack_core.errors import MissingPartError
from rerack_gym.gesture.hand import Hand
from rerack_sim.embedded import NO_OPENGL

# isort: split
import cv2
import mujoco

WIDTH, HEIGHT = 480, 480
RATE_HZ = 25
UNSEEN_RAD = 0.005  # moves a fingertip by about a pixel


def viewpoint() -> mujoco.MjvCamera:
    """Faces the palm, from the thumb's side."""
    camera = mujoco.MjvCamera()
    camera.lookat[:] = -0.03, 0, 0.32
    camera.distance, camera.azimuth, camera.elevation = 0.4, 35, -10
    return camera


class Camera:
    """Holds an OpenGL context until closed."""

    def __init__(self, hand: Hand) -> None:
        self.hand, self.viewpoint = hand, viewpoint()
        try:
            self._renderer = mujoco.Renderer(hand.model, HEIGHT, WIDTH)
        except Exception as error:  # each OpenGL back end has its own kinds
            raise MissingPartError(NO_OPENGL.format(str(error).split("\n")[0])) from error

    def picture(self, caption: str = "") -> Image:
        self._renderer.update_scene(self.hand.data, self.viewpoint)
        picture = self._renderer.render()
        cv2.putText(picture, caption, (12, 30), cv2.FONT_HERSHEY_SIMPLEX, 0.8, 0, 2, cv2.LINE_AA)
        return picture

    def close(self) -> None:
        self._renderer.close()


def film(hand: Hand, playing: Iterable[str], add_picture: Callable[[Image], None]) -> None:
    """Gives RATE_HZ pictures for each second of `playing`, which is from `play`."""
    every = round(1 / RATE_HZ / hand.step_s)
    with closing(Camera(hand)) as camera:
        drawn_sign, drawn_joints = None, hand.data.qpos.copy()
        for sign in islice(playing, every - 1, None, every):
            # Drawing is nearly all the cost, and the hand is still for most of the time.
            if sign != drawn_sign or abs(hand.data.qpos - drawn_joints).max() > UNSEEN_RAD:
                drawn_sign, drawn_joints = sign, hand.data.qpos.copy()
                picture = camera.picture(sign)
            add_picture(picture)
