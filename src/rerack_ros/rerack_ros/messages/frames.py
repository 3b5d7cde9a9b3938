"""The camera's frames, raw or compressed."""

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from sensor_msgs import msg as sensor

from rerack_core.body import Image
from rerack_core.errors import InputError
from rerack_ros import topics
from rerack_ros.messages.body import image_of


def frame_source(compressed: bool) -> tuple[type, str, Callable[[Any], Image]]:
    """The messages' type, their topic, and what decodes one or raises InputError."""
    if compressed:
        return sensor.CompressedImage, f"{topics.IMAGE}/compressed", _decompress
    return sensor.Image, topics.IMAGE, image_of


def _decompress(message: sensor.CompressedImage) -> Image:
    content = np.frombuffer(message.data, np.uint8)
    image = cv2.imdecode(content, cv2.IMREAD_COLOR) if content.size else None
    if image is None:
        raise InputError(
            f"the camera sent a frame that is not JPEG or PNG ({message.format!r:.40})"
        )
    return cv2.cvtColor(image, cv2.COLOR_BGR2RGB)
