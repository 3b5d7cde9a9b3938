# moveit_py's parameters, in Humble's names. The planner adds the URDF and the SRDF.
planning_pipelines:
  pipeline_names: [ompl]
plan_request_params:    # of the first try; the others use OMPL's default, RRTConnect
  planning_pipeline: ompl
  planning_attempts: 1
  planner_id: straight_first
  planning_time: 0.2
  max_velocity_scaling_factor: 1.0
  max_acceleration_scaling_factor: 1.0
ompl:
  planning_plugin: ompl_interface/OMPLPlanner
  request_adapters: default_planner_request_adapters/AddTimeOptimalParameterization
  path_tolerance: 0.02    # radians by which a corner is cut
  resample_dt: 0.04
  planner_configs:
    # With no limit on an edge's range, it tries the straight line first. RRTConnect wanders and
    # then has to straighten its path, which takes four times as long.
    straight_first: {type: "geometric::LazyPRM", range: 100.0}
  arm:
    planner_configs: [straight_first]
    # About 0.05 rad between collision checks, which is under a handle's width at full reach.
    longest_valid_segment_fraction: 0.003
    enforce_joint_model_state_space: true
planning_scene_monitor_options:
  # Each request brings its start state, so a stream of joint states would only cost time.
  joint_state_topic: rerack/planner/joint_states
  wait_for_initial_state_timeout: 0.0
robot_description_planning:
  joint_limits:
    joint1: &limits
      has_velocity_limits: true
      max_velocity: 3.0
      has_acceleration_limits: true
      max_acceleration: 12.0
    joint2: *limits
    joint3: *limits
    joint4: *limits
