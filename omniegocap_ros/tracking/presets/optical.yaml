# Stereo or RGB-D SLAM whose world is the first camera frame, on optical axes. Requires a point cloud.
# The offset assumes a camera on the forehead. Measure the actual offset, and set `head_offset`.
world: {forward: +z, up: -y, gravity: false}
head: {forward: +z, up: -y, offset: [-0.12, 0, -0.15], level: true}
