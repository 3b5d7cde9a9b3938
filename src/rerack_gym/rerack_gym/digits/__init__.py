"""Trains the built-in digit reader on drawn pictures."""
