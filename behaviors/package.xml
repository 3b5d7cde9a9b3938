<?xml version="1.0"?>
<package format="3">
  <name>rerack_behaviors</name>
  <version>0.1.0</version>
  <description>The mission tree, its leaves and its ROS 2 node.</description>
  <maintainer email="maintainers@rerack.example">Rerack maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>py_trees</exec_depend>
  <exec_depend>py_trees_ros</exec_depend>
  <exec_depend>py_trees_ros_interfaces</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>rerack_core</exec_depend>
  <exec_depend>rerack_interfaces</exec_depend>
  <exec_depend>rerack_ros</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <exec_depend>std_srvs</exec_depend>

  <test_depend>python3-hypothesis</test_depend>
  <test_depend>python3-pytest</test_depend>
  <test_depend>python3-pytest-timeout</test_depend>
  <test_depend>rerack_skills</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
