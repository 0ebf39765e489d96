# Stereolabs ZED: PoseStamped on pose, on ROS axes. Do not use odom, which is not aligned with gravity, and which
# a loop closure resets.
# The offset assumes a camera on the forehead. Measure the actual offset, and set `head_offset`.
head: {offset: [-0.12, 0, -0.15], level: true}
