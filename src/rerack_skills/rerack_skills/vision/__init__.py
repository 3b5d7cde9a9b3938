"""Finds dumbbells and digits in one picture. docs/vision.md says how."""

from rerack_skills.vision.annotation import annotate
from rerack_skills.vision.detector import make_detector

__all__ = ["annotate", "make_detector"]
