"""Shows a mission: the live tree in a terminal, and video."""
