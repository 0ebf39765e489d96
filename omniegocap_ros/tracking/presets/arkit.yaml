# A phone on the head, running ARKit. The mount may be portrait or landscape.
# The offset assumes a camera on the forehead. Measure the actual offset, and set `head_offset`.
world: {forward: -z, up: +y}
head: {forward: -z, up: +y, offset: [-0.12, 0, -0.15], level: true}
