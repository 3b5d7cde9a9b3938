# A dumbbell or a block. A block's yaw looks out of its front.
string label  # a colour or a digit
FloorPose pose
float64 confidence
float64 sigma_m  # standard deviation of the position
