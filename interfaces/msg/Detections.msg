# What was found in the camera frame that has this stamp.
builtin_interfaces/Time stamp
Detection[] detections
