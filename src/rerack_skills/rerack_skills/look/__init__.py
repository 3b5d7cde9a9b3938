"""Inspect: a learned policy drives to where marks can be read. rerack_gym.look trains it."""
