# The nodes for a robot, without RViz. This file has not been built: see docs/ros.md.
ARG ROS_DISTRO=jazzy
FROM ros:${ROS_DISTRO}-ros-base
SHELL ["/bin/bash", "-c"]

RUN apt-get update \
    && apt-get install -y --no-install-recommends python3-venv ros-$ROS_DISTRO-moveit-msgs \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /opt/omniegocap
COPY . src/omniegocap_ros
RUN source /opt/ros/$ROS_DISTRO/setup.bash \
    && PIP_NO_CACHE_DIR=1 make -C src/omniegocap_ros venv \
    && colcon build --cmake-args -DBUILD_TESTING=OFF \
    && rm -rf build log

ENTRYPOINT ["/bin/bash", "-c", "source /opt/omniegocap/install/setup.bash && exec \"$@\"", "--"]
CMD ["ros2", "launch", "omniegocap_ros", "omniegocap.launch.py", "rviz:=false"]
