FROM ros:humble-ros-base-jammy

SHELL ["/bin/bash", "-o", "pipefail", "-c"]
ARG DEBIAN_FRONTEND=noninteractive
ENV PIP_CONSTRAINT=/rerack/scripts/humble/constraints.txt PIP_NO_CACHE_DIR=1
WORKDIR /rerack

# Only the manifests, so that a change to the code does not install everything again.
COPY behaviors/package.xml behaviors/
COPY bringup/package.xml bringup/
COPY config/package.xml config/
COPY interfaces/package.xml interfaces/
COPY src/rerack/package.xml src/rerack/
COPY src/rerack_bench/package.xml src/rerack_bench/
COPY src/rerack_cli/package.xml src/rerack_cli/
COPY src/rerack_core/package.xml src/rerack_core/
COPY src/rerack_gym/package.xml src/rerack_gym/
COPY src/rerack_pallet/package.xml src/rerack_pallet/
COPY src/rerack_ros/package.xml src/rerack_ros/
COPY src/rerack_sim/package.xml src/rerack_sim/
COPY src/rerack_skills/package.xml src/rerack_skills/
COPY src/rerack_viewer/package.xml src/rerack_viewer/
COPY scripts/install-humble scripts/
COPY scripts/humble scripts/humble

# ROS's archive keeps only the newest version of each package, so none can be pinned, and the
# base image's own must be brought level with those that rosdep adds.
# hadolint ignore=DL3005,DL3008
RUN apt-get update \
 && apt-get upgrade --yes \
 && apt-get install --yes --no-install-recommends ros-humble-py-trees-ros-viewer \
 && scripts/install-humble --no-build \
 && dpkg --compare-versions "$(dpkg-query --show --showformat '${Version}' ros-humble-moveit-py)" ge 2.5.10 \
 && rm -rf /var/lib/apt/lists/*

COPY . .
# hadolint ignore=SC1091
RUN source /opt/ros/humble/setup.bash && colcon build && rm -rf build log

ENV ROS_LOCALHOST_ONLY=1
ENTRYPOINT ["/rerack/docker/enter"]
CMD ["ros2", "launch", "rerack_bringup", "sim.launch.py"]
