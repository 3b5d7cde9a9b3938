"""Recordings: MCAP files of ROS 2 messages, written and read without ROS."""

FORMAT = "rerack-recording"  # the name of a metadata record, which holds the version
FORMAT_VERSION = 2

# What a replay reads
TREE = "/rerack/tree"
Q_VALUES = "/rerack/q_values"
SURROUNDINGS = "/rerack/surroundings"
VERDICT = "/referee/verdict"
POSE = "/rerack/pose"
IMAGE = "/camera/image_raw/compressed"
CAMERA_INFO = "/camera/camera_info"
DETECTIONS = "/camera/detections"
