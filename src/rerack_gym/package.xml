<?xml version="1.0"?>
<package format="3">
  <name>rerack_gym</name>
  <version>0.1.0</version>
  <description>Environments, training and evaluation of the learned tasks.</description>
  <maintainer email="maintainers@rerack.example">Rerack maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>python3-matplotlib</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-opencv</exec_depend>
  <exec_depend>python3-pil</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>rerack_config</exec_depend>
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
