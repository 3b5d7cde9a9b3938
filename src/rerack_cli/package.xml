<?xml version="1.0"?>
<package format="3">
  <name>rerack_cli</name>
  <version>0.1.0</version>
  <description>The rerack command.</description>
  <maintainer email="maintainers@rerack.example">Rerack maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>python3-matplotlib</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-opencv</exec_depend>
  <exec_depend>python3-pil</exec_depend>
  <exec_depend>python3-rich</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>rerack_behaviors</exec_depend>
  <exec_depend>rerack_bench</exec_depend>
  <exec_depend>rerack_bringup</exec_depend>
  <exec_depend>rerack_config</exec_depend>
  <exec_depend>rerack_core</exec_depend>
  <exec_depend>rerack_gym</exec_depend>
  <exec_depend>rerack_pallet</exec_depend>
  <exec_depend>rerack_ros</exec_depend>
  <exec_depend>rerack_sim</exec_depend>
  <exec_depend>rerack_skills</exec_depend>
  <exec_depend>rerack_viewer</exec_depend>

  <test_depend>python3-hypothesis</test_depend>
  <test_depend>python3-pytest</test_depend>
  <test_depend>python3-pytest-timeout</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
