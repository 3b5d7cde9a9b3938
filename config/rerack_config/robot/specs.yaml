# What a URDF cannot say about the robot. Both simulators and the skills read this file.
# Figures are ROBOTIS's, except the camera's rate (theirs is 30 Hz) and the odometry's errors.
drive:
  wheel_speed_m_s: 0.26   # at each wheel, so it limits turning too
  linear_accel_m_s2: 1.0
  angular_accel_rad_s2: 4.0
  command_timeout_s: 0.5
odometry:
  rate_hz: 50
  scale_error: 0.005      # of each wheel's radius, drawn once a run
  noise: 0.003            # metres per root metre that a wheel rolls
camera:
  width: 640
  height: 480
  rate_hz: 5
  horizontal_fov_rad: 1.085595
  noise: 0.007            # of full scale
lidar:
  beams: 360
  rate_hz: 5
  range_min_m: 0.12
  range_max_m: 3.5
  resolution_m: 0.015
  noise_m: 0.01
