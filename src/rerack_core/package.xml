<?xml version="1.0"?>
<package format="3">
  <name>rerack_core</name>
  <version>0.1.0</version>
  <description>Scenarios, the sorting task, Q-learning, policies, geometry and the ports.</description>
  <maintainer email="maintainers@rerack.example">Rerack maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-voluptuous</exec_depend>
  <exec_depend>python3-yaml</exec_depend>
  <exec_depend>rerack_config</exec_depend>

  <test_depend>python3-hypothesis</test_depend>
  <test_depend>python3-pytest</test_depend>
  <test_depend>python3-pytest-timeout</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
