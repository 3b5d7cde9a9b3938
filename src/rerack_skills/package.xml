<?xml version="1.0"?>
<package format="3">
  <name>rerack_skills</name>
  <version>0.1.0</version>
  <description>Every skill that runs on the robot, from sensors alone.</description>
  <maintainer email="maintainers@rerack.example">Rerack maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-opencv</exec_depend>
  <exec_depend>python3-pil</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>rerack_config</exec_depend>
  <exec_depend>rerack_core</exec_depend>
  <!-- Optional, from pip: easyocr for that reader. -->

  <test_depend>python3-hypothesis</test_depend>
  <test_depend>python3-matplotlib</test_depend>
  <test_depend>python3-pytest</test_depend>
  <test_depend>python3-pytest-timeout</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
