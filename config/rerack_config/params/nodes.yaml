# Every node's parameters, in ROS's format. These are the defaults: the nodes read this file.
# Times are on the node's clock, which is Gazebo's in simulation, unless they say otherwise.
skills:
  ros__parameters:
    reader: builtin           # or easyocr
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
    autostart: false          # start without a call to /rerack/start
    rate_hz: 25.0
    ready_timeout_s: 90.0     # wall time from the start command until the robot must be ready
    server_timeout_s: 3.0     # a goal fails when its server is silent for this long
referee:
  ros__parameters:
    scenario: ""              # a scenario file
controllers:
  ros__parameters:
    seed: 0                   # of the odometry's errors
    clock_rate_hz: 25.0       # each tick wakes every node
relay:
  ros__parameters:
    config_file: ""           # a topic table
