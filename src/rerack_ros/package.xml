<?xml version="1.0"?>
<package format="3">
  <name>rerack_ros</name>
  <version>0.1.0</version>
  <description>The skills as ROS 2 actions, and the nodes that connect them to a robot.</description>
  <maintainer email="maintainers@rerack.example">Rerack maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>rclpy</exec_depend>
  <exec_depend>rerack_core</exec_depend>
  <exec_depend>rerack_interfaces</exec_depend>
  <exec_depend>rerack_skills</exec_depend>

  <test_depend>python3-pytest</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
