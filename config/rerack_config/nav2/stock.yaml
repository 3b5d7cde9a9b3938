# The least that ROBOTIS's Nav2 settings need in order to run with no map, on a busy machine.
bt_navigator:
  ros__parameters:
    global_frame: odom
    default_server_timeout: 5000
    wait_for_service_timeout: 30000
    bt_loop_duration: 50            # Python reads the feedback of each loop
global_costmap:
  global_costmap:
    ros__parameters:
      global_frame: odom
      rolling_window: true
      width: 14
      height: 14
      track_unknown_space: false
      plugins: [obstacle_layer, inflation_layer]
