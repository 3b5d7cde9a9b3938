"""Scenarios, the sorting task, Q-learning, policies, geometry and the ports."""
