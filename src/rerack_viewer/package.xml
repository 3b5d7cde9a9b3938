<?xml version="1.0"?>
<package format="3">
  <name>rerack_viewer</name>
  <version>0.1.0</version>
  <description>Shows a mission: as a web page, live or recorded, in a terminal, and as video.</description>
  <maintainer email="maintainers@rerack.example">Rerack maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>python3-aiohttp</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-opencv</exec_depend>
  <exec_depend>python3-rich</exec_depend>
  <exec_depend>rerack_core</exec_depend>
  <exec_depend>rerack_ros</exec_depend>
  <exec_depend>rerack_skills</exec_depend>
  <!-- Saving a video needs PyAV, which has no rosdep key: apt install python3-av. -->
  <!-- Recordings need two libraries from PyPI: pip install mcap rosbags. -->

  <test_depend>python3-hypothesis</test_depend>
  <test_depend>python3-pytest</test_depend>
  <test_depend>python3-pytest-timeout</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
