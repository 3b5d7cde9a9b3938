"""Touch: a policy that has learned from pixels moves the arm. rerack_gym.reach trains it."""
