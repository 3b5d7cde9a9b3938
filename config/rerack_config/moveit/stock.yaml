# ROBOTIS's settings, as a baseline. Each section takes the place of planning.yaml's.
plan_request_params:
  planning_pipeline: ompl
  planning_attempts: 1
  planning_time: 5.0
  max_velocity_scaling_factor: 0.1
  max_acceleration_scaling_factor: 0.1
ompl:
  planning_plugin: ompl_interface/OMPLPlanner
  request_adapters: >-
    default_planner_request_adapters/AddTimeOptimalParameterization
    default_planner_request_adapters/FixWorkspaceBounds
    default_planner_request_adapters/FixStartStateBounds
    default_planner_request_adapters/FixStartStateCollision
    default_planner_request_adapters/FixStartStatePathConstraints
  start_state_max_bounds_error: 0.1
# With no limit on acceleration, MoveIt takes 1 rad/s^2.
robot_description_planning:
  joint_limits:
    joint1: &limits {has_velocity_limits: true, max_velocity: 4.8, has_acceleration_limits: false}
    joint2: *limits
    joint3: *limits
    joint4: *limits
