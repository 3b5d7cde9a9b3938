"""The graph's names, and their qualities of service. Names are relative to a node's namespace."""

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

# The robot
ODOM_FRAME = "odom"
BASE_FRAME = "base_footprint"
TF, TF_STATIC = "tf", "tf_static"
CMD_VEL = "cmd_vel"
ODOMETRY = "odom"
SCAN = "scan"
IMU = "imu_broadcaster/imu"
JOINT_STATES = "joint_states"
IMAGE = "camera/image_raw"
CAMERA_INFO = "camera/camera_info"
ARM = "arm_controller/joint_trajectory"
GRIPPER = "gripper_controller/position"

# The mission
WANTED_VELOCITY = "rerack/cmd_vel"  # the watchdog's input
HEARTBEAT = "rerack/heartbeat"
READINESS = "rerack/readiness"
DETECTIONS = "rerack/detections"
PROGRESS = "rerack/progress"
START = "rerack/start"
PAUSE = "rerack/pause"
RESUME = "rerack/resume"
STOP = "rerack/stop"
ORIGIN = "rerack/origin"
KEPT_ORIGIN = "rerack/kept_origin"
RUN_MISSION = "rerack/run_mission"

# For the web viewer
TREE = "rerack/tree"
POLICY = "rerack/policy"
SNAPSHOT = "rerack/snapshot"
SURROUNDINGS = "rerack/surroundings"

# The Shadow Hand, whose joints are not the TurtleBot's
HAND_JOINT_STATES = "hand/joint_states"

# For RViz
LANDMARKS = "rerack/landmarks"
PATH = "rerack/path"
ANNOTATED_IMAGE = "rerack/annotated_image"

# The simulation
CLOCK = "clock"
RAW_JOINT_STATES = "gazebo/joint_states"
DRIVE = "gazebo/drive"
SERVOS = "gazebo/arm"
TRUE_POSES = "referee/poses"
CONTACTS = ("referee/grasps", "referee/bumps")
VERDICT = "referee/verdict"
OVERVIEW = "overview/image_raw"

# Faults in Gazebo. The sensors then come through the fault injector, under its prefix.
BEFORE_FAULTS = "faults/"
TRUE_ROBOT = "faults/robot"
TRACTION = "faults/traction"
STRUCK = "faults/struck"

# A best-effort subscriber hears both kinds of publisher; a reliable one hears only its own kind.
NEWEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
RECENT = QoSProfile(depth=5, reliability=ReliabilityPolicy.BEST_EFFORT)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
# A late subscriber gets what it missed, and a stalled one loses the oldest.
STORY = QoSProfile(depth=1000, durability=DurabilityPolicy.TRANSIENT_LOCAL)
FIXED_TRANSFORMS = QoSProfile(depth=20, durability=DurabilityPolicy.TRANSIENT_LOCAL)
