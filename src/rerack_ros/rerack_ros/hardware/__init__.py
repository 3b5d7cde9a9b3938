"""What a real robot needs beyond its drivers."""

GRIPPER_ACTION = "gripper_controller/gripper_cmd"
