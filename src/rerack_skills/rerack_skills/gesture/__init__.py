"""Gesture: the Shadow Hand signs from keyframes or a policy. rerack_gym.gesture trains it."""
