# Monocular SLAM on optical axes, with neither gravity nor scale. Requires a point cloud and the wearer's height.
# The offset assumes a camera on the forehead. Measure the actual offset, and set `head_offset`.
world: {forward: +z, up: -y, gravity: false, metric: false}
head: {forward: +z, up: -y, offset: [-0.12, 0, -0.15], level: true}
