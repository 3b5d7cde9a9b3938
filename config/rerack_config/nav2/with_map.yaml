# Changes to nav2.yaml for a map. AMCL starts at the map's origin, or where /initialpose says.
map_server:
  ros__parameters:
    frame_id: map
amcl:
  ros__parameters:
    base_frame_id: base_footprint
    robot_model_type: nav2_amcl::DifferentialMotionModel
    set_initial_pose: true
    max_particles: 1000
    laser_min_range: 0.35           # nearer returns are the arm and its load
    alpha1: 0.02                    # the props are not on the map, so trust the wheels
    alpha2: 0.02
    alpha3: 0.02
    alpha4: 0.02
bt_navigator:
  ros__parameters:
    global_frame: map
global_costmap:
  global_costmap:
    ros__parameters:
      global_frame: map
      use_maximum: true             # neither layer's free floor erases the other's obstacles
      plugins: [walls, perceived, inflation]
      walls:
        plugin: nav2_costmap_2d::StaticLayer
        map_topic: /map
        map_subscribe_transient_local: true
