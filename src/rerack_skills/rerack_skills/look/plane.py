"""Scalar geometry that runs both compiled and as plain Python."""

import math


def clip(value: float, low: float, high: float) -> float:
    """The nearest value within the limits."""
    return min(max(value, low), high)


def wrapped(angle: float) -> float:
    """The same angle, from -pi up to pi."""
    return angle - math.tau * math.floor(angle / math.tau + 0.5)


def length(x: float, y: float) -> float:
    """Several times as fast as hypot, and never zero, so that it can divide."""
    return math.sqrt(x * x + y * y + 1e-18)


def turned_back(x: float, y: float, cos: float, sin: float) -> tuple[float, float]:
    """How far ahead and to the left a vector points, for one who faces along (cos, sin)."""
    return cos * x + sin * y, cos * y - sin * x
