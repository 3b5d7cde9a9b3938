# Every node's parameters, in ROS's format. These are the defaults: the nodes read this file.
# Times are on the node's clock, which is Gazebo's in simulation, unless they say otherwise.
skills:
  ros__parameters:
    reader: builtin           # or easyocr, FILE.onnx or MODULE:FUNCTION
    look_policy: ""           # for Inspect, from 'rerack train look --rules solid'
    navigator: direct         # or nav2
    planner: direct           # or moveit
    compressed: false         # read the camera's compressed topic
    colors: ""                # a file of colour ranges
    props: ""                 # a file of prop sizes
    park_at_exit: false       # put down any load and fold the arm before the node ends
    rate_hz: 25.0
    client_timeout_s: 2.0     # a goal is cancelled when its client's heartbeat stops for this long
watchdog:
  ros__parameters:
    rate_hz: 25.0
    command_timeout_s: 0.3
    scan_timeout_s: 0.45
tree:
  ros__parameters:
    policy: ""                # a policy file
    watchable: false          # run under py_trees_ros, for its watchers and its viewer
    autostart: false          # start without a call to /rerack/start
    rate_hz: 25.0
    ready_timeout_s: 90.0     # wall time from the start command until the robot must be ready
    server_timeout_s: 3.0     # a goal fails when its server is silent for this long
viewer:
  ros__parameters:
    host: 127.0.0.1           # any other than loopback needs a token
    port: 8642                # 0 for any; if this default is taken, any serves
    browser: false            # open the page, where there is a screen
    record: ""                # an .mcap file to write
    overwrite: false          # let that replace a file
planner:
  ros__parameters:
    stock: false              # ROBOTIS's MoveIt settings, as a baseline
gripper:
  ros__parameters:
    answer_timeout_s: 5.0     # hardware only: how long the gripper's controller may take
stand_ins:                    # sensors for ROBOTIS's fake hardware, in an empty round room
  ros__parameters:
    lidar: true
    camera: true
gesture:                      # give at most one of policy, data and controller
  ros__parameters:
    hand: ""                  # Menagerie's shadow_hand folder; otherwise mujoco-menagerie's
    policy: ""                # a trained policy; otherwise the shipped one
    data: ""                  # a gesture file, played directly
    controller: ""            # FILE.py:NAME or MODULE:NAME
    steps: 200                # physics steps between keyframes, for a goal that names none
    rate_hz: 50.0
    client_timeout_s: 2.0
pallet:
  ros__parameters:
    pallet: euro              # a name, for millimetres, or LENGTHxWIDTHxHEIGHT in the goals' unit
    max_weight: 0.0           # on one pallet; 0 for a named pallet's rated load in kg, or no limit
    orientations: 2           # or 6
    stability: firm           # or stable, or none
    effort: 10                # as for `rerack pack`
    policy: ""                # a trained policy; otherwise the shipped ones
    client_timeout_s: 2.0
phantom:
  ros__parameters:
    scenario: ""              # a scenario file
    seed: 0                   # of the rewards' noise
learner:                      # also takes method, seed, gamma and the rest of `rerack learn`'s settings
  ros__parameters:
    policy: ""                # where to save the policy
    ready_timeout_s: 30.0     # wall time until the first reply
    reply_timeout_s: 5.0      # wall time until each later one
    resend_period_s: 0.2      # wall time after which a trial is asked again
referee:
  ros__parameters:
    scenario: ""              # a scenario file
    exit_when_done: false     # end after announcing the verdict, with status 0 for a success
saboteur:
  ros__parameters:
    scenario: ""              # a scenario file
    faults: ""                # their names, with commas between
    seed: 0                   # of their moments
    bridged: false            # move things through ros_gz_bridge, not Gazebo's Python bindings
controllers:
  ros__parameters:
    seed: 0                   # of the odometry's errors
    odometry_error: 1.0       # a factor on their size
    clock_rate_hz: 25.0       # each tick wakes every node
    publish_tf: false         # odom to base_footprint, which Nav2 and RViz need
relay:
  ros__parameters:
    config_file: ""           # a topic table
