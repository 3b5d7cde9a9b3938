"""Moves the base: routes, steering, travel and docking."""
