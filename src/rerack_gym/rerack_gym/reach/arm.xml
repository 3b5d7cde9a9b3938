<!--
  The arm, prop, sun and camera of Udacity's RoboND-DeepRL-Project. Sizes are halves, in metres.
  Boxes of the same bounds stand for the gripper's three meshes. The arm collides with the prop only.
-->
<mujoco model="reach">
  <compiler angle="radian"/>
  <statistic extent="1" center="0.5 0 0.5"/>
  <visual>
    <headlight ambient="0.4 0.4 0.4" diffuse="0 0 0" specular="0 0 0"/>
    <map znear="0.1" zfar="100" shadowclip="1.8"/>
    <quality offsamples="4" shadowsize="256" numslices="12" numstacks="2" numquads="1"/>
  </visual>
  <asset>
    <material name="sky" emission="0.6"/>
  </asset>
  <default>
    <geom type="box" rgba="1 1 1 1" contype="1" conaffinity="0"/>
    <default class="hinge"><geom type="cylinder" size="0.1 0.075" zaxis="0 1 0"/></default>
  </default>
  <worldbody>
    <light directional="true" pos="1.6 -0.1 2.2" dir="-0.5 0.1 -0.9" diffuse="0.8 0.8 0.8" specular="0 0 0"/>
    <camera name="camera" pos="0.5 -3 0.85" xyaxes="1 -0.000796 0 0 0 1" fovy="59.989"/>
    <geom name="floor" type="plane" size="50 50 100" rgba="0.55 0.55 0.55 1" contype="0"/>
    <!-- A wall that the sun misses is quicker to draw than a skybox. -->
    <geom name="sky" type="plane" rgba="0.7 0.7 0.7 1" pos="0 49 0" zaxis="-0.25 -1 0" size="50 50 100" material="sky" contype="0"/>
    <body name="base">
      <joint name="base" axis="0 0 1"/>
      <geom name="base" pos="0 0 0.1" size="0.2 0.2 0.1"/>
      <body name="upper_arm" pos="0 0 0.3">
        <joint name="shoulder" axis="0 1 0"/>
        <geom name="shoulder" class="hinge"/>
        <geom name="link_1" pos="0 0 0.36" size="0.05 0.05 0.3"/>
        <body name="forearm" pos="0 0 0.71">
          <joint name="elbow" axis="0 1 0"/>
          <geom name="elbow" class="hinge"/>
          <geom name="link_2" pos="0 0 0.36" size="0.05 0.05 0.3"/>
          <geom name="gripper_base" pos="0 0 0.67" size="0.075 0.1 0.05"/>
          <geom name="gripper_middle" pos="0 0 0.76" size="0.005 0.005 0.035"/>
          <geom name="left_finger" pos="0 -0.075 0.795" size="0.025 0.0125 0.075"/>
          <geom name="right_finger" pos="0 0.075 0.795" size="0.025 0.0125 0.075"/>
        </body>
      </body>
    </body>
    <body name="prop" mocap="true" pos="1.15 0 0.075">
      <geom name="prop" type="cylinder" size="0.05 0.075" rgba="0.01 0.5 0.5 1" contype="0" conaffinity="1"/>
    </body>
  </worldbody>
</mujoco>
