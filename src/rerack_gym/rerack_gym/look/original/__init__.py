"""The original task: up to 5 targets on an open floor, scored by mean entropy."""
