<?xml version="1.0" encoding="UTF-8"?>
<!-- For a graph on one machine. ROS's localhost setting adds the loopback transport to this one. -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <!-- A camera frame overflows the default 512 kB, and takes other topics' messages with it. -->
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>roomy</transport_id>
      <type>SHM</type>
      <segment_size>4194304</segment_size>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="rerack" is_default_profile="true">
    <rtps>
      <userTransports><transport_id>roomy</transport_id></userTransports>
      <useBuiltinTransports>false</useBuiltinTransports>
    </rtps>
  </participant>
  <!-- A lost reliable message holds up its topic until the next heartbeat, by default for 3 s. -->
  <data_writer profile_name="rerack_writer" is_default_profile="true">
    <times><heartbeatPeriod><sec>0</sec><nanosec>200000000</nanosec></heartbeatPeriod></times>
  </data_writer>
</profiles>
