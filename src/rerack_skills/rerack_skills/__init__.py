"""Perceive, navigate, pick and place, from sensors alone."""
