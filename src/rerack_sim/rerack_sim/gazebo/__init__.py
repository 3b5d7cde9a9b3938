"""A scenario as files for Gazebo. Its topics are those of rerack_config's topic table."""
