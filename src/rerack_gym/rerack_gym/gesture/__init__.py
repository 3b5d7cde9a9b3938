"""Gesture: the Shadow Hand signs from keyframes, a cloned policy or one learned by PPO."""
