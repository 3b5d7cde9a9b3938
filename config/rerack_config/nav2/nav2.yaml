# Nav2 with no map. Its loops run on wall time, even in simulation.
bt_navigator:
  ros__parameters:
    global_frame: odom
    robot_base_frame: base_footprint
    odom_topic: rerack/nav2/odom    # unused: nothing in tree.xml needs the speed
    bt_loop_duration: 50
    default_server_timeout: 5000    # ms; the default of 20 fails on a busy machine
    wait_for_service_timeout: 30000
    transform_tolerance: 1.0
    plugin_lib_names:
      - nav2_compute_path_to_pose_action_bt_node
      - nav2_follow_path_action_bt_node
      - nav2_pipeline_sequence_bt_node
      - nav2_rate_controller_bt_node
controller_server:
  ros__parameters:
    controller_frequency: 10.0
    odom_topic: rerack/nav2/odom    # unused: the base limits its own acceleration
    failure_tolerance: 1.0
    progress_checker_plugin: progress_checker
    progress_checker:
      plugin: nav2_controller::SimpleProgressChecker
      required_movement_radius: 0.2
      movement_time_allowance: 6.0
    goal_checker_plugins: [goal_checker]
    goal_checker:
      plugin: nav2_controller::SimpleGoalChecker
      xy_goal_tolerance: 0.07
      yaw_goal_tolerance: 3.15      # docking sets the heading
    controller_plugins: [FollowPath]
    FollowPath:
      plugin: nav2_regulated_pure_pursuit_controller::RegulatedPurePursuitController
      desired_linear_vel: 0.26
      lookahead_dist: 0.3
      transform_tolerance: 0.5
      rotate_to_heading_angular_vel: 1.8
      rotate_to_heading_min_angle: 0.8
      max_angular_accel: 100.0
      min_approach_linear_velocity: 0.2   # docking carries on at speed
      approach_velocity_scaling_dist: 0.15
      use_regulated_linear_velocity_scaling: false
      use_cost_regulated_linear_velocity_scaling: false
      use_collision_detection: false      # the skills check each command against the true outline
planner_server:
  ros__parameters:
    expected_planner_frequency: 1.0
    planner_plugins: [GridBased]
    GridBased:
      plugin: nav2_navfn_planner/NavfnPlanner
      tolerance: 0.1
# The obstacles are the skills' own: without the arm and its load, and with whole dumbbells.
global_costmap:
  global_costmap:
    ros__parameters:
      global_frame: odom
      robot_base_frame: base_footprint
      transform_tolerance: 1.0
      update_frequency: 2.0
      publish_frequency: 0.5
      rolling_window: true
      width: 26                     # across a whole search area, from its edge
      height: 26
      resolution: 0.05
      robot_radius: 0.18
      footprint_padding: 0.0
      plugins: [perceived, inflation]
      perceived:
        plugin: nav2_costmap_2d::StaticLayer
        map_topic: /rerack/obstacles
        map_subscribe_transient_local: true
      inflation:
        plugin: nav2_costmap_2d::InflationLayer
        inflation_radius: 0.4
        cost_scaling_factor: 8.0
local_costmap:
  local_costmap:
    ros__parameters:                # the controller needs only its extent
      global_frame: odom
      robot_base_frame: base_footprint
      transform_tolerance: 1.0
      update_frequency: 1.0
      publish_frequency: 0.0
      rolling_window: true
      width: 2
      height: 2
      resolution: 0.05
      robot_radius: 0.18
      plugins: [inflation]
      inflation:
        plugin: nav2_costmap_2d::InflationLayer
