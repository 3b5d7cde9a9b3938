# What passes between Gazebo and ROS, in ros_gz_bridge's format. Rerack's relay reads it too.
# Gazebo sends some topics on every physics step. The relay thins those to max_rate_hz of simulated
# time; ros_gz_bridge ignores that key. The controllers' node makes /clock and /joint_states.
- ros_topic_name: gazebo/joint_states
  gz_topic_name: /gazebo/joint_states
  ros_type_name: sensor_msgs/msg/JointState
  gz_type_name: gz.msgs.Model
  direction: GZ_TO_ROS
  max_rate_hz: 50
- ros_topic_name: scan
  gz_topic_name: /scan
  ros_type_name: sensor_msgs/msg/LaserScan
  gz_type_name: gz.msgs.LaserScan
  direction: GZ_TO_ROS
- ros_topic_name: camera/image_raw
  gz_topic_name: /camera/image_raw
  ros_type_name: sensor_msgs/msg/Image
  gz_type_name: gz.msgs.Image
  direction: GZ_TO_ROS
- ros_topic_name: camera/camera_info
  gz_topic_name: /camera/camera_info
  ros_type_name: sensor_msgs/msg/CameraInfo
  gz_type_name: gz.msgs.CameraInfo
  direction: GZ_TO_ROS

- ros_topic_name: gazebo/drive
  gz_topic_name: /gazebo/drive
  ros_type_name: geometry_msgs/msg/Twist
  gz_type_name: gz.msgs.Twist
  direction: ROS_TO_GZ
- ros_topic_name: gazebo/arm
  gz_topic_name: /gazebo/arm
  ros_type_name: trajectory_msgs/msg/JointTrajectory
  gz_type_name: gz.msgs.JointTrajectory
  direction: ROS_TO_GZ
- ros_topic_name: gripper_controller/position
  gz_topic_name: /gripper/position
  ros_type_name: std_msgs/msg/Float64
  gz_type_name: gz.msgs.Double
  direction: ROS_TO_GZ

# For the referee, the fault injector and the spectators only.
- ros_topic_name: faults/robot
  gz_topic_name: /faults/robot
  ros_type_name: nav_msgs/msg/Odometry
  gz_type_name: gz.msgs.Odometry
  direction: GZ_TO_ROS
- ros_topic_name: referee/poses
  gz_topic_name: /referee/poses
  ros_type_name: nav_msgs/msg/Odometry
  gz_type_name: gz.msgs.Odometry
  direction: GZ_TO_ROS
- ros_topic_name: referee/bumps
  gz_topic_name: /referee/bumps
  ros_type_name: ros_gz_interfaces/msg/Contacts
  gz_type_name: gz.msgs.Contacts
  direction: GZ_TO_ROS
  max_rate_hz: 10
- ros_topic_name: referee/grasps
  gz_topic_name: /referee/grasps
  ros_type_name: ros_gz_interfaces/msg/Contacts
  gz_type_name: gz.msgs.Contacts
  direction: GZ_TO_ROS
  max_rate_hz: 10
- ros_topic_name: overview/image_raw
  gz_topic_name: /overview/image_raw
  ros_type_name: sensor_msgs/msg/Image
  gz_type_name: gz.msgs.Image
  direction: GZ_TO_ROS
