"""Runs the detector in a thread, so that a slow or broken reader never holds up the control."""

import atexit
import threading
from collections.abc import Callable

from rerack_core.body import Detector, Image, Intrinsics, View

LAST_FRAME_S = 0.5


class DetectorThread:
    """Reads the newest frame and skips the rest. While the detector fails, `view` grows stale."""

    def __init__(self, detector: Detector, on_error: Callable[[Exception], None]) -> None:
        self.view: View | None = None
        self._detector, self._on_error = detector, on_error
        self._frame: tuple[float, Image, Intrinsics] | None = None
        self._arrived = threading.Condition()
        # Python's exit would abort the process if this thread were then inside OpenCV.
        self._reading = threading.Lock()
        atexit.register(self._reading.acquire, timeout=LAST_FRAME_S)
        # A daemon, because a hung reader must not keep the process alive.
        threading.Thread(target=self._work, name="detector", daemon=True).start()

    def show(self, stamp_s: float, image: Image, intrinsics: Intrinsics) -> None:
        """Hand over a frame, in place of any that is waiting."""
        with self._arrived:
            self._frame = stamp_s, image, intrinsics
            self._arrived.notify()

    def _work(self) -> None:
        while True:
            with self._arrived:
                while self._frame is None:
                    self._arrived.wait()
                (stamp_s, image, intrinsics), self._frame = self._frame, None
            try:
                with self._reading:
                    self.view = View.through(self._detector, stamp_s, image, intrinsics)
            except Exception as error:  # the next frame may be fine
                self._on_error(error)
