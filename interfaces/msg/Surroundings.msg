# What the skills know and intend, in the map frame of Belief.
float64 stamp_s
Belief belief
FloorPose[] route  # the planned path; empty while none is followed
FloorPose gripper
float64[] joints  # joint1 to joint4, and gripper_left_joint
FloorPose lidar  # where it was for this scan
float64 first_angle_rad
float64 angle_step_rad
float64 range_min_m
float64 range_max_m
float32[] ranges  # empty while the lidar is silent
float64 load_width_m  # of what is held, or 0
