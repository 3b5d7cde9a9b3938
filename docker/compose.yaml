name: rerack

x-rerack: &rerack
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  shm_size: 512m          # camera frames pass through shared memory
  stop_signal: SIGINT     # the signal on which ros2 launch stops its nodes in order
  stop_grace_period: 20s

# No service publishes a port or joins the host's network, so ROS stays inside the containers.
services:
  sim:
    <<: *rerack
    ipc: shareable
    command: [ros2, launch, rerack_bringup, sim.launch.py, "gui:=false", "rviz:=false"]

  viewer:
    <<: *rerack
    profiles: [viewer]
    network_mode: service:sim
    ipc: service:sim
    environment:
      DISPLAY: ${DISPLAY:-:0}
      QT_X11_NO_MITSHM: "1"               # the X server does not share the container's memory
      QTWEBENGINE_DISABLE_SANDBOX: "1"    # Chromium's sandbox refuses to start as root
    volumes:
      - /tmp/.X11-unix:/tmp/.X11-unix:ro
    command: [py-trees-tree-viewer]

  hardware:
    <<: *rerack
    profiles: [hardware]
    devices: [/dev/ttyACM0, /dev/ttyUSB0, /dev/video0]   # the OpenCR, the lidar, the camera
    environment:
      LDS_MODEL: ${LDS_MODEL:-}
      ROS_HOME: /ros-home   # camera drivers look for their calibration under it
    volumes:
      - ${HOME}/.ros/camera_info:/ros-home/camera_info:ro
    command: [ros2, launch, rerack_bringup, hardware.launch.py, "camera:=v4l2_camera"]
