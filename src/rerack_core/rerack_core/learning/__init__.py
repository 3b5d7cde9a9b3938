"""Tabular Q-learning, one trial at a time. Nothing here sees the goal."""
