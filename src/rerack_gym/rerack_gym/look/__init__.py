"""Look: steer the robot to where it sees best. docs/look.md has the rules."""
