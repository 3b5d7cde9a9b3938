# What the robot has sensed, in the map frame, whose origin is where the robot started.
FloorPose robot
Landmark[] landmarks
string held  # the colour in the gripper
Landmark[] doubts  # blocks whose label is not sure, each with its likeliest
