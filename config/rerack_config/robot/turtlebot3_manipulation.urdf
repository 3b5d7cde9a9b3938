<?xml version="1.0"?>
<!--
  TurtleBot3 Waffle Pi with OpenMANIPULATOR-X, made of primitives. Names, joint origins, limits and
  masses are those of ROBOTIS's turtlebot3_manipulation 2.2.1; the comments give each departure.

  Their effort limits are all 1, a placeholder. The arm's here are the XM430-W350's stall torque.
  Their driver holds the gripper's motor to 215 mA, or 0.38 N m, and its crank moves each finger
  0.015 m a radian. So each of the two presses with 12.8 N, and moves at up to 0.072 m/s.
-->
<robot name="turtlebot3_manipulation">
  <material name="dark"><color rgba="0.2 0.2 0.22 1"/></material>
  <material name="light"><color rgba="0.85 0.85 0.85 1"/></material>

  <link name="base_footprint"/>
  <joint name="base_joint" type="fixed">
    <parent link="base_footprint"/><child link="base_link"/>
    <origin xyz="0 0 0.010"/>
  </joint>
  <!-- The centre of mass is in the middle of the box. Over the axle, a reaching arm tips the robot. -->
  <link name="base_link">
    <inertial>
      <origin xyz="-0.064 0 0.047"/><mass value="1.3729"/>
      <inertia ixx="8.70e-3" iyy="8.62e-3" izz="1.461e-2" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="-0.064 0 0.047"/><geometry><box size="0.266 0.266 0.094"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="-0.064 0 0.047"/><geometry><box size="0.266 0.266 0.094"/></geometry></collision>
  </link>

  <joint name="wheel_left_joint" type="continuous">
    <parent link="base_link"/><child link="wheel_left_link"/>
    <origin xyz="0 0.144 0.023" rpy="-1.5707963 0 0"/><axis xyz="0 0 1"/>
  </joint>
  <link name="wheel_left_link">
    <inertial>
      <origin xyz="0 0 0"/><mass value="0.0285"/>
      <inertia ixx="1.12e-5" iyy="1.12e-5" izz="2.07e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><cylinder radius="0.033" length="0.018"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0 0 0"/><geometry><cylinder radius="0.033" length="0.018"/></geometry></collision>
  </link>
  <joint name="wheel_right_joint" type="continuous">
    <parent link="base_link"/><child link="wheel_right_link"/>
    <origin xyz="0 -0.144 0.023" rpy="-1.5707963 0 0"/><axis xyz="0 0 1"/>
  </joint>
  <link name="wheel_right_link">
    <inertial>
      <origin xyz="0 0 0"/><mass value="0.0285"/>
      <inertia ixx="1.12e-5" iyy="1.12e-5" izz="2.07e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><cylinder radius="0.033" length="0.018"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0 0 0"/><geometry><cylinder radius="0.033" length="0.018"/></geometry></collision>
  </link>

  <!-- The casters are balls that reach the floor, so the lidar and the camera stand level. -->
  <joint name="caster_back_left_joint" type="fixed">
    <parent link="base_link"/><child link="caster_back_left_link"/>
    <origin xyz="-0.177 0.064 -0.004" rpy="-1.5707963 0 0"/>
  </joint>
  <link name="caster_back_left_link">
    <inertial>
      <origin xyz="0 0 0"/><mass value="0.005"/>
      <inertia ixx="1e-6" iyy="1e-6" izz="1e-6" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><sphere radius="0.006"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0 0 0"/><geometry><sphere radius="0.006"/></geometry></collision>
  </link>
  <joint name="caster_back_right_joint" type="fixed">
    <parent link="base_link"/><child link="caster_back_right_link"/>
    <origin xyz="-0.177 -0.064 -0.004" rpy="-1.5707963 0 0"/>
  </joint>
  <link name="caster_back_right_link">
    <inertial>
      <origin xyz="0 0 0"/><mass value="0.005"/>
      <inertia ixx="1e-6" iyy="1e-6" izz="1e-6" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><sphere radius="0.006"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0 0 0"/><geometry><sphere radius="0.006"/></geometry></collision>
  </link>

  <joint name="imu_joint" type="fixed">
    <parent link="base_link"/><child link="imu_link"/>
    <origin xyz="0 0 0.068"/>
  </joint>
  <link name="imu_link"/>
  <joint name="scan_joint" type="fixed">
    <parent link="base_link"/><child link="base_scan"/>
    <origin xyz="-0.024 0 0.122"/>
  </joint>
  <link name="base_scan">
    <inertial>
      <origin xyz="0 0 0"/><mass value="0.114"/>
      <inertia ixx="9.6e-5" iyy="9.6e-5" izz="1.72e-4" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.015 0 -0.0065"/><geometry><cylinder radius="0.055" length="0.0315"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.015 0 -0.0065"/><geometry><cylinder radius="0.055" length="0.0315"/></geometry></collision>
  </link>
  <joint name="camera_joint" type="fixed">
    <parent link="base_link"/><child link="camera_link"/>
    <origin xyz="0.073 -0.011 0.084"/>
  </joint>
  <link name="camera_link">
    <inertial>
      <origin xyz="0 0 0"/><mass value="0.003"/>
      <inertia ixx="1e-6" iyy="1e-6" izz="1e-6" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.005 0.011 0.013"/><geometry><box size="0.015 0.030 0.027"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.005 0.011 0.013"/><geometry><box size="0.015 0.030 0.027"/></geometry></collision>
  </link>
  <joint name="camera_rgb_joint" type="fixed">
    <parent link="camera_link"/><child link="camera_rgb_frame"/>
    <origin xyz="0.003 0.011 0.009"/>
  </joint>
  <link name="camera_rgb_frame"/>
  <joint name="camera_rgb_optical_joint" type="fixed">
    <parent link="camera_rgb_frame"/><child link="camera_rgb_optical_frame"/>
    <origin xyz="0 0 0" rpy="-1.5707963 0 -1.5707963"/>
  </joint>
  <link name="camera_rgb_optical_frame"/>

  <joint name="base_fixed" type="fixed">
    <parent link="base_link"/><child link="link1"/>
    <origin xyz="-0.092 0 0.091"/>
  </joint>
  <link name="link1">
    <inertial>
      <origin xyz="0 0 0"/><mass value="0.0791"/>
      <inertia ixx="1.25e-5" iyy="2.19e-5" izz="1.93e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry><material name="light"/></visual>
    <collision><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></collision>
  </link>
  <joint name="joint1" type="revolute">
    <parent link="link1"/><child link="link2"/>
    <origin xyz="0.012 0 0.017"/><axis xyz="0 0 1"/>
    <limit lower="-2.8274" upper="2.8274" velocity="4.8" effort="4.1"/><dynamics damping="0.1"/>
  </joint>
  <link name="link2">
    <inertial>
      <origin xyz="0 0.0005 0.0474"/><mass value="0.0984"/>
      <inertia ixx="3.45e-5" iyy="3.27e-5" izz="1.89e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.040"/><geometry><box size="0.030 0.040 0.060"/></geometry><material name="light"/></visual>
    <collision><origin xyz="0 0 0.040"/><geometry><box size="0.030 0.040 0.060"/></geometry></collision>
  </link>
  <joint name="joint2" type="revolute">
    <parent link="link2"/><child link="link3"/>
    <origin xyz="0 0 0.0595"/><axis xyz="0 1 0"/>
    <limit lower="-1.7907" upper="1.5708" velocity="4.8" effort="4.1"/><dynamics damping="0.1"/>
  </joint>
  <link name="link3">
    <inertial>
      <origin xyz="0.0103 0 0.1017"/><mass value="0.1385"/>
      <inertia ixx="3.31e-4" iyy="3.43e-4" izz="6.03e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.060"/><geometry><box size="0.024 0.036 0.120"/></geometry><material name="light"/></visual>
    <collision><origin xyz="0 0 0.060"/><geometry><box size="0.024 0.036 0.120"/></geometry></collision>
    <visual><origin xyz="0.012 0 0.128"/><geometry><box size="0.048 0.036 0.028"/></geometry><material name="light"/></visual>
    <collision><origin xyz="0.012 0 0.128"/><geometry><box size="0.048 0.036 0.028"/></geometry></collision>
  </link>
  <joint name="joint3" type="revolute">
    <parent link="link3"/><child link="link4"/>
    <origin xyz="0.024 0 0.128"/><axis xyz="0 1 0"/>
    <limit lower="-0.9425" upper="1.3823" velocity="4.8" effort="4.1"/><dynamics damping="0.1"/>
  </joint>
  <link name="link4">
    <inertial>
      <origin xyz="0.0909 0 0"/><mass value="0.1327"/>
      <inertia ixx="3.07e-5" iyy="2.42e-4" izz="2.52e-4" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.067 0 0"/><geometry><box size="0.134 0.034 0.028"/></geometry><material name="light"/></visual>
    <collision><origin xyz="0.067 0 0"/><geometry><box size="0.134 0.034 0.028"/></geometry></collision>
  </link>
  <joint name="joint4" type="revolute">
    <parent link="link4"/><child link="link5"/>
    <origin xyz="0.124 0 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.7907" upper="2.042" velocity="4.8" effort="4.1"/><dynamics damping="0.1"/>
  </joint>
  <link name="link5">
    <inertial>
      <origin xyz="0.0442 0 0.0089"/><mass value="0.1433"/>
      <inertia ixx="8.09e-5" iyy="7.60e-5" izz="9.31e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.035 0 0.008"/><geometry><box size="0.070 0.040 0.044"/></geometry><material name="light"/></visual>
    <collision><origin xyz="0.035 0 0.008"/><geometry><box size="0.070 0.040 0.044"/></geometry></collision>
    <visual><origin xyz="0.075 0 0"/><geometry><box size="0.010 0.100 0.030"/></geometry><material name="light"/></visual>
    <collision><origin xyz="0.075 0 0"/><geometry><box size="0.010 0.100 0.030"/></geometry></collision>
  </link>
  <joint name="gripper_left_joint" type="prismatic">
    <parent link="link5"/><child link="gripper_left_link"/>
    <origin xyz="0.0817 0.021 0"/><axis xyz="0 1 0"/>
    <limit lower="-0.010" upper="0.019" velocity="0.072" effort="12.8"/><dynamics damping="0.1"/>
  </joint>
  <link name="gripper_left_link">
    <inertial>
      <origin xyz="0 0 0"/><mass value="0.001"/>
      <inertia ixx="1e-6" iyy="1e-6" izz="1e-6" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.03265 0.003 0"/><geometry><box size="0.0653 0.006 0.030"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.03265 0.003 0"/><geometry><box size="0.0653 0.006 0.030"/></geometry></collision>
  </link>
  <joint name="gripper_right_joint" type="prismatic">
    <parent link="link5"/><child link="gripper_right_link"/>
    <origin xyz="0.0817 -0.021 0"/><axis xyz="0 -1 0"/>
    <limit lower="-0.010" upper="0.019" velocity="0.072" effort="12.8"/><dynamics damping="0.1"/>
    <mimic joint="gripper_left_joint" multiplier="1"/>
  </joint>
  <link name="gripper_right_link">
    <inertial>
      <origin xyz="0 0 0"/><mass value="0.001"/>
      <inertia ixx="1e-6" iyy="1e-6" izz="1e-6" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.03265 -0.003 0"/><geometry><box size="0.0653 0.006 0.030"/></geometry><material name="dark"/></visual>
    <collision><origin xyz="0.03265 -0.003 0"/><geometry><box size="0.0653 0.006 0.030"/></geometry></collision>
  </link>
  <joint name="end_effector_joint" type="fixed">
    <parent link="link5"/><child link="end_effector_link"/>
    <origin xyz="0.126 0 0"/>
  </joint>
  <link name="end_effector_link"/>
</robot>
