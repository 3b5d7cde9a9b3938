<?xml version="1.0"?>
<package format="3">
  <name>rerack</name>
  <version>0.1.0</version>
  <description>Rerack's public names, for 'import rerack'.</description>
  <maintainer email="maintainers@rerack.example">Rerack maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>rerack_behaviors</exec_depend>
  <exec_depend>rerack_bringup</exec_depend>
  <exec_depend>rerack_core</exec_depend>
  <exec_depend>rerack_pallet</exec_depend>
  <exec_depend>rerack_sim</exec_depend>
  <exec_depend>rerack_skills</exec_depend>

  <test_depend>python3-hypothesis</test_depend>
  <test_depend>python3-pytest</test_depend>
  <test_depend>python3-pytest-timeout</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
