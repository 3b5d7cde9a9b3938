# A prop that the robot has seen. A destination's yaw looks out of its front.
string label  # a colour or a digit
FloorPose pose
float64 confidence
float64 sigma_m  # standard deviation of the position
string kind  # carried or destination
string state  # standing or fallen
float64 width_m
float64 spot_m  # from a destination's centre to where things go
